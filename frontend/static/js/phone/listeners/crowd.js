/** Above this many seats the phone stops asking for chances: they outweigh the moves, and are all tiny. */
const MOST_SEATS = 12;

/** @param {import("../../table/store.js").TableStore} store */
export function spareACrowdTheChances(store) {
  store.on("frame", () => {
    const { connection, latest } = store;
    if (!latest?.round || !latest.offers.chances) return;
    const wanted = latest.round.seats.length <= MOST_SEATS;
    if (wanted === connection.wants.chances) return;
    connection.wants.chances = wanted;
    connection.refresh();
  });
}
