import { whereabouts } from "../../door/whereabouts.js";
import { address } from "../context.js";

/**
 * Keeps the page at its table when the code changes.
 * @param {import("../../table/store.js").TableStore} store
 */
export function followAddress(store) {
  let before = store.view.status;
  store.on("view", async () => {
    const { state, status } = store.view;
    const changed = status !== before;
    before = status;
    // Reload, since the server's page for a locked table offers the ways to recover a seat.
    if (changed && status === "locked") return location.reload();
    if (!state) return;
    if (location.pathname !== address(state)) history.replaceState(null, "", address(state));
    // The code may have changed while this phone slept. Its players are told the new one.
    const found = changed && status === "gone" ? await whereabouts(state.code) : null;
    if (found?.code) location.replace(`/t/${found.code}`);
  });
}
