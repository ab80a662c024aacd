/** Small duties that keep this phone in step with its table. */

import { address } from "./context.js";

/** @typedef {import("../table/store.js").TableStore} TableStore */

const PAST_DEADLINE_MS = 100;

/** @param {TableStore} store */
export function followAddress(store) {
  let [deleted, reloading] = [false, false];
  store.on("frame", ({ events = [] }) => {
    deleted ||= events.some((/** @type {{type: string}} */ event) => event.type === "closed");
  });
  store.on("view", () => {
    const { state, status, you } = store.view;
    if (!state || reloading) return;
    if (location.pathname !== address(state)) history.replaceState(null, "", address(state));
    // The code may have changed while this phone slept. The old address leads its players to the new one.
    reloading = status === "gone" && you.length > 0 && !deleted;
    if (reloading) location.reload();
  });
}

/**
 * The server gives a silent phone longer, so a phone that is here says so as soon as its time is up.
 * @param {TableStore} store
 */
export function ownUpToDeadlines(store) {
  let timer = 0;
  store.on("frame", ({ state }) => {
    if (!state) return;
    clearTimeout(timer);
    const turn = store.latest?.turn;
    if (!turn?.deadline || !store.view.you.includes(turn.player)) return;
    const wait = turn.deadline - store.now() + PAST_DEADLINE_MS;
    timer = setTimeout(() => store.connection.tell({ type: "ping" }), wait);
  });
}
