/** A connection to a table. It reconnects by itself, and resends each command until it is answered. */

import { randomHex } from "../lib/api.js";
import { LOCKED, NO_PLACE, NO_TABLE, openPolling, openSocket } from "./transports.js";

/**
 * @import {Ack, ClientFrame, Frame, Refusal} from "../lib/types.js"
 * @typedef {Extract<ClientFrame, {id: string}>} Sent A command, with its id.
 * @typedef {"connecting" | "online" | "slow" | "reconnecting" | "gone" | "locked"} Status
 */

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 5000;
const LONGEST_SHUT_OUT_MS = 15000;
const RESEND_MS = 1000;
const OVERDUE_MS = 2000;
const SOCKET_RETRY_MS = 60000;

/** @param {{type: string}} event */
const movesASeat = ({ type }) => type === "rekeyed" || type === "merged";

export class Connection {
  /** @type {Map<string, {command: Sent, resolve: (ack: Ack) => void, reject: (error: Refusal) => void}>} */
  #unanswered = new Map();
  /** @type {import("./transports.js").Transport | null} */
  #transport = null;
  /** @type {Status} */
  #status = "connecting";
  #polling = false;
  #ready = false;
  #failures = 0;
  #timer = 0;
  #version = 0;

  /**
   * @param {string} code
   * @param {object} options
   * @param {boolean} options.chances
   * @param {boolean} [options.patches] Whoever applies them keeps `code` up to date.
   * @param {boolean} [options.moves] Without them, only `changed` frames come.
   * @param {(frame: Frame) => void} options.onFrame
   * @param {(status: Status) => void} options.onStatus
   */
  constructor(code, { chances, patches = false, moves = true, ...options }) {
    this.code = code;
    this.wants = { chances, patches, moves };
    this.options = options;
    addEventListener("online", () => this.reopen());
    addEventListener("offline", () => this.#lost(0));
    addEventListener("pageshow", (event) => event.persisted && this.reopen());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
    this.reopen();
  }

  /** @type {import("../lib/types.js").Send} */
  send = (type, fields) =>
    new Promise((resolve, reject) => {
      const command = /** @type {Sent} */ ({ ...fields, type, id: randomHex(12) });
      this.#unanswered.set(command.id, { command, resolve, reject });
      this.tell(command);
      // A hint can take the solver seconds, so it is not counted as overdue.
      if (type !== "hint") this.#chase(command, OVERDUE_MS);
    });

  /**
   * Resends an overdue command, with backoff. That is safe, since the id makes a command idempotent.
   * @type {(command: Sent, patience: number) => void}
   */
  #chase(command, patience) {
    setTimeout(() => {
      if (!this.#unanswered.has(command.id)) return;
      if (this.#status === "online") this.#report("slow");
      this.tell(command);
      this.tell({ type: "ping" });
      this.#chase(command, 2 * patience);
    }, patience);
  }

  /** @param {number} version A command has made it. The poll that was to bring its update may be lost. */
  #expect(version) {
    setTimeout(() => {
      if (this.#version >= version || !this.#ready) return;
      this.#report("slow");
      this.reopen();
    }, OVERDUE_MS);
  }

  /**
   * Sends a frame once, with no retry. It is dropped if the connection is down.
   * @param {ClientFrame} frame
   */
  tell(frame) {
    if (this.#ready) this.#transport?.send(frame);
  }

  /** Fetches the whole state again, with the seats that this phone holds. */
  refresh() {
    if (this.#ready && !this.#polling) this.tell({ type: "hello", ...this.wants });
    else this.reopen();
  }

  reopen(polling = this.#polling) {
    this.#hangUp();
    this.#polling = polling;
    this.#transport = (polling ? openPolling : openSocket)({
      code: this.code,
      wants: this.wants,
      onFrame: (frame) => this.#receive(frame),
      onLost: (closeCode) => this.#lost(closeCode),
    });
  }

  #wake() {
    if (this.#ready && !this.#polling) this.tell({ type: "ping" });
    else this.reopen();
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#transport?.close();
    this.#transport = null;
    this.#ready = false;
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (frame.type === "ack" || frame.type === "error") return this.#answered(frame);
    if ("version" in frame) this.#version = frame.version;
    if ("state" in frame && frame.state) this.code = frame.state.code;
    if (frame.type === "changed") this.code = frame.code;
    const first = (frame.type === "state" || frame.type === "changed") && !this.#ready;
    if (first) this.#established();
    this.options.onFrame(frame);
    // When a seat moves to another phone the server closes its socket, but a polling client must ask again.
    if (this.#polling && frame.type === "update" && frame.events.some(movesASeat)) this.reopen();
  }

  #established() {
    this.#ready = true;
    this.#failures = 0;
    // The server may have been upgraded meanwhile. app/app.js checks that on this event.
    if (this.#status !== "connecting") dispatchEvent(new Event("reconnected"));
    this.#report("online");
    for (const { command } of this.#unanswered.values()) this.tell(command);
    if (this.#polling) this.#timer = setTimeout(() => this.#trySocket(), SOCKET_RETRY_MS);
  }

  /** Polling may have begun only because the server was restarting, so see whether sockets work now. */
  #trySocket() {
    const polling = this.#transport;
    const trial = openSocket({
      code: this.code,
      wants: this.wants,
      onFrame: () => {
        trial.close();
        if (this.#transport === polling) this.reopen(false);
      },
      onLost: () => {},
    });
  }

  /** @param {Ack | Refusal} frame */
  #answered(frame) {
    const id = frame.id ?? "";
    const waiting = this.#unanswered.get(id);
    if (!waiting) return;
    if (frame.type === "error" && frame.code === "unavailable") {
      this.#report("reconnecting");
      setTimeout(() => this.#unanswered.has(id) && this.tell(waiting.command), RESEND_MS);
      return;
    }
    this.#unanswered.delete(id);
    if (this.#ready) this.#report("online");
    if (frame.type === "error") return waiting.reject(frame);
    if (this.#polling) this.#expect(frame.version);
    waiting.resolve(frame);
  }

  /** @param {number} closeCode */
  #lost(closeCode) {
    const refused = closeCode === NO_TABLE || closeCode === LOCKED;
    // If this transport never connected, try the other. A phone that lost its seat reconnects as a watcher.
    const polling = this.#ready || refused ? this.#polling : !this.#polling;
    this.#hangUp();
    if (refused) this.#report(closeCode === LOCKED ? "locked" : "gone");
    // Keep retrying, since a table can be unlocked or undeleted, but drop the commands that were waiting.
    const shutOut = this.#status === "gone" || this.#status === "locked";
    if (shutOut) this.#unanswered.clear();
    else if (closeCode !== NO_PLACE && (this.#status !== "connecting" || this.#failures))
      this.#report("reconnecting");
    const longest = shutOut ? LONGEST_SHUT_OUT_MS : LONGEST_WAIT_MS;
    // Exponential backoff, with jitter so that a whole pub does not reconnect in the same instant.
    const wait = Math.min(FIRST_WAIT_MS * 2 ** this.#failures++, longest) * (0.5 + Math.random() / 2);
    this.#timer = setTimeout(() => this.reopen(polling), wait);
  }

  /** @param {Status} status */
  #report(status) {
    if (status === this.#status) return;
    this.#status = status;
    this.options.onStatus(status);
  }
}
