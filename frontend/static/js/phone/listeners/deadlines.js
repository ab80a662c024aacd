import { ownTurn } from "../../table/turns.js";

const PAST_DEADLINE_MS = 100;

/**
 * The server gives a silent phone longer, so a phone that is here says so as soon as its time is up.
 * @param {import("../../table/store.js").TableStore} store
 */
export function ownUpToDeadlines(store) {
  let timer = 0;
  store.on("frame", (frame) => {
    if (!("version" in frame) || !store.latest) return;
    clearTimeout(timer);
    const turn = ownTurn(store.latest, store.view.you);
    if (!turn?.deadline) return;
    const wait = turn.deadline - store.now() + PAST_DEADLINE_MS;
    // Once it is past, the heartbeat says the same.
    if (wait > 0) timer = setTimeout(() => store.connection.tell({ type: "ping" }), wait);
  });
}
