const PAST_DEADLINE_MS = 100;

/**
 * The server gives a silent phone longer, so a phone that is here says so as soon as its time is up.
 * @param {import("../../table/store.js").TableStore} store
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
