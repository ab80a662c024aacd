/** A table as a screen shows it: the server's frames, played out at a pace that people can follow. */

import { useLayoutEffect, useState } from "../lib/preact.js";
import { beats, TEMPO, tempoFor } from "./beats.js";
import { Connection } from "./connection.js";

/**
 * @typedef {import("../lib/types.js").Frame} Frame
 * @typedef {import("../lib/types.js").State} State
 * @typedef {import("../lib/types.js").TableEvent} TableEvent
 *
 * @typedef {object} View
 * @property {State | null} state As shown, which may be a little behind the server's.
 * @property {import("./connection.js").Status} status
 * @property {string[]} you
 * @property {string[] | null} present Null until the server has said.
 * @property {number} watchers
 * @property {import("../lib/types.js").Chances | null} chances
 * @property {number[] | null} dice What lies on the baize.
 * @property {number} tumbling For how many ms the dice are in the air; 0 once they have landed.
 * @property {TableEvent | null} ending The turn_ended event, while the box is held up for all to see.
 * @property {boolean} result Whether `state.last_round` is still news.
 */

export class TableStore extends EventTarget {
  /** @type {View} */
  view = {
    state: null,
    status: "connecting",
    you: [],
    present: null,
    watchers: 0,
    chances: null,
    dice: null,
    tumbling: 0,
    ending: null,
    result: false,
  };
  /** @type {State | null} The server's latest. */
  latest = null;
  #version = -1;
  #clockSkew = 0;
  /** @type {import("./beats.js").Update[]} */
  #updates = [];
  /** @type {import("./beats.js").Beat[]} */
  #beats = [];
  /** @type {import("../lib/types.js").Chances[]} */
  #chances = [];
  #timer = 0;

  /** @param {string} code */
  constructor(code, { chances = true } = {}) {
    super();
    this.connection = new Connection(code, {
      chances,
      onFrame: (frame) => this.#receive(frame),
      onStatus: (status) => this.#show({ status }),
    });
    this.send = this.connection.send;
  }

  /**
   * "view": the view has changed. "frame": a frame, as it arrives. "cue": an event, once, as it is shown;
   * also `thrown` as dice leave the hand, `reaction`, and `synced` after a jump to a whole new state.
   * "shown": an update has been played out, cues and all.
   * @param {"view" | "frame" | "cue" | "shown"} topic
   * @param {(detail: any) => void} listener
   * @returns {() => void} Stops listening.
   */
  on(topic, listener) {
    const relay = (/** @type {Event} */ event) => listener(/** @type {CustomEvent} */ (event).detail);
    this.addEventListener(topic, relay);
    return () => this.removeEventListener(topic, relay);
  }

  /** The server's clock, in ms. */
  now() {
    return Date.now() + this.#clockSkew;
  }

  /** A player who moves has finished reading the last result. */
  hurry() {
    if (!this.#beats.length) this.#play();
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (frame.now) this.#clockSkew = frame.now - Date.now();
    if (frame.type === "state") this.#sync(frame);
    else if (frame.type === "update") this.#queue(frame);
    else if (frame.type === "presence") this.#show({ present: frame.present, watchers: frame.watchers });
    else if (frame.type === "reaction") this.#emit("cue", frame);
    else if (frame.type === "chances") {
      this.#chances = [...this.#chances.slice(-30), /** @type {any} */ (frame)];
      this.#show({});
    }
    this.#emit("frame", frame);
  }

  /** @param {Frame} frame */
  #sync({ version, state, you }) {
    if (version === this.#version) return this.#show({ you });
    this.#version = version;
    this.latest = state;
    clearTimeout(this.#timer);
    [this.#updates, this.#beats, this.#timer] = [[], [], 0];
    const dice = state.turn?.roll ?? null;
    this.#show({ state, you, dice, tumbling: 0, ending: null, result: false, chances: null });
    this.#emit("cue", { type: "synced" });
  }

  /** @param {Frame} frame */
  #queue({ version, events, state }) {
    if (!this.latest || version <= this.#version) return;
    this.#version = version;
    this.latest = /** @type {State} */ ({ ...this.latest, ...state });
    this.#updates.push({ events, state: this.latest });
    if (!this.#timer) this.#play();
  }

  #play() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    while (!this.#timer) {
      const update = this.#beats.length ? null : this.#updates.shift();
      if (update) this.#beats = beats(update, document.hidden ? 0 : tempoFor(this.#updates.length));
      const beat = this.#beats.shift();
      if (!beat) return;
      if (beat.ms) this.#timer = setTimeout(() => this.#play(), beat.ms * TEMPO);
      this.#show(beat.show);
      for (const cue of beat.cues) this.#emit("cue", cue);
      if (beat.show.state) this.#emit("shown", beat.show.state);
    }
  }

  /** @param {Partial<View>} change */
  #show(change) {
    const view = { ...this.view, ...change };
    // Chances would give a roll away, so they wait for their step, and go when their round does.
    const { turn, round } = view.state ?? {};
    if (!turn || round?.number !== this.view.state?.round?.number) view.chances = null;
    view.chances = this.#chances.filter(({ step }) => step === turn?.step).pop() ?? view.chances;
    if (!turn && !this.#updates.length) this.#chances = [];
    this.view = view;
    this.#emit("view", view);
  }

  /** @type {(topic: string, detail: unknown) => void} */
  #emit(topic, detail) {
    this.dispatchEvent(new CustomEvent(topic, { detail }));
  }
}

/** @param {TableStore} store */
export function useView(store) {
  const [view, setView] = useState(store.view);
  useLayoutEffect(() => {
    setView(store.view);
    return store.on("view", setView);
  }, [store]);
  return view;
}
