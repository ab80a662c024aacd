import { ownTurn } from "../../table/turns.js";

const PAST_DEADLINE_MS = 100;

/**
 * Pings the server as a turn's time runs out. Otherwise it would add the grace period of a dropped phone.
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
    // If the deadline has already passed, the regular heartbeat does the same job.
    if (wait > 0) timer = setTimeout(() => store.connection.tell({ type: "ping" }), wait);
  });
}
