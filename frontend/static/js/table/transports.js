/**
 * The websocket and long-polling transports. Each lasts until it fails or is closed; `Connection` replaces
 * it.
 */

import { api } from "../lib/api.js";

/**
 * @import {ClientFrame, Frame, Refusal} from "../lib/types.js"
 * @typedef {{send: (frame: ClientFrame) => void, close: () => void}} Transport
 * @typedef {object} Line
 * @property {string} code
 * @property {Record<string, boolean>} wants
 * @property {(frame: Frame) => void} onFrame
 * @property {(closeCode: number) => void} onLost
 */

export const NO_PLACE = 4401;
export const LOCKED = 4403;
export const NO_TABLE = 4404;
const DROPPED = 1006;
/** @type {Record<string, number>} What a poll's refusal would have closed a socket with. */
const CLOSE_CODES = { unknown_table: NO_TABLE, locked: LOCKED };

const PING_MS = 5000;
const ANSWER_MS = 4000;
const POLL_MS = 27000;
const COMMAND_MS = 15000;

/** @type {(line: Line) => Transport} */
export function openSocket({ code, wants, onFrame, onLost }) {
  /** @type {WebSocket} */
  let socket;
  try {
    socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws/v1/tables/${code}`);
  } catch {
    // A browser that forbids the socket throws, where any other failure would close it.
    const refused = setTimeout(onLost, 0, DROPPED);
    return { send() {}, close: () => clearTimeout(refused) };
  }
  // On bad Wi-Fi a socket often goes silent without closing, so the hello and each ping have a time-out.
  let silence = setTimeout(lose, ANSWER_MS);
  const heartbeat = setInterval(() => send({ type: "ping" }), PING_MS);

  /** @param {ClientFrame} frame */
  function send(frame) {
    if (socket.readyState !== WebSocket.OPEN) return;
    socket.send(JSON.stringify(frame));
    if (frame.type === "ping") silence ||= setTimeout(lose, ANSWER_MS);
  }
  function close() {
    clearTimeout(silence);
    clearInterval(heartbeat);
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  function lose(closeCode = DROPPED) {
    close();
    onLost(closeCode);
  }

  socket.onopen = () => send({ type: "hello", ...wants });
  socket.onclose = (event) => lose(event.code);
  socket.onmessage = ({ data }) => {
    clearTimeout(silence);
    silence = 0;
    onFrame(JSON.parse(data));
  };
  return { send, close };
}

/** @type {(line: Line) => Transport} */
export function openPolling({ code, wants, onFrame, onLost }) {
  /** @type {Set<AbortController>} */
  const requests = new Set();
  let closed = false;

  /** @type {(path: string, body: unknown, patience: number) => Promise<any>} */
  async function ask(path, body, patience) {
    const request = new AbortController();
    const timer = setTimeout(() => request.abort(), patience);
    requests.add(request);
    try {
      return await api(`/tables/${code}/${path}`, body, request.signal);
    } finally {
      clearTimeout(timer);
      requests.delete(request);
    }
  }
  function close() {
    closed = true;
    for (const request of requests) request.abort();
  }
  /** @param {Refusal} refusal */
  function lose(refusal) {
    if (closed) return;
    close();
    onLost(CLOSE_CODES[refusal.code] ?? DROPPED);
  }
  async function poll() {
    let after = "";
    while (!closed) {
      const { frames } = await ask(
        `updates?${new URLSearchParams(Object.entries(wants).map(([name, on]) => [name, String(on)]))}${after}`,
        undefined,
        after ? POLL_MS : COMMAND_MS,
      );
      for (const frame of frames) {
        if (frame.version !== undefined) after = `&after=${frame.version}`;
        if (!closed) onFrame(frame);
      }
    }
  }
  /** @param {ClientFrame} frame */
  function send(frame) {
    if (frame.type === "react") {
      ask("reactions", { reaction: frame.reaction, by: frame.by }, COMMAND_MS).catch(() => {});
    } else if ("id" in frame) {
      ask("commands", frame, COMMAND_MS).then(onFrame, (refusal) =>
        refusal.code === "offline" ? lose(refusal) : onFrame({ ...refusal, id: frame.id }),
      );
    }
  }

  poll().catch(lose);
  return { send, close };
}
