import { address } from "../context.js";

/**
 * Keeps the page at its table when the code changes.
 * @param {import("../../table/store.js").TableStore} store
 */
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
