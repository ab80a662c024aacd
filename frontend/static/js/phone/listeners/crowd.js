/** With more seats than this, the chances cost more to send than the play does, and all are small. */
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
