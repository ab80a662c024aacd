/** Shows a host the table's requests on its other pages: the book, a review and the big screen. */

import { h, render } from "../lib/preact.js";
import { Connection } from "../table/connection.js";
import { Requests } from "./requests.js";

const ABOUT_REQUESTS = ["seat_asked", "ask_answered", "screen_asked", "screen_answered", "host_passed"];

const root = /** @type {HTMLElement} */ (document.getElementById("requests"));
/** @type {import("../lib/types.js").State | null} */
let state = null;
/** @type {import("./requests.js").Desk["view"]} */
const view = { you: [], present: null };

const connection = new Connection(root.dataset.code ?? "", {
  chances: false,
  patches: true,
  onStatus: (status) => status === "gone" && render(null, root),
  onFrame(frame) {
    const events = frame.type === "update" ? frame.events : [];
    // Requests are rare, so the whole state is fetched for each, and no patch is ever applied.
    if (events.some(({ type }) => ABOUT_REQUESTS.includes(type))) connection.refresh();
    if (frame.type === "state") [state, view.you] = [frame.state, frame.you];
    else if (frame.type === "presence" && frame.present) view.present = frame.present;
    else return;
    if (state) render(h(Requests, { table: { state, view, act } }), root);
  },
});

/** @type {import("./requests.js").Desk["act"]} A refusal means that the request has gone, as the next state shows. */
function act(type, fields) {
  return connection.send(type, fields).catch(() => connection.refresh());
}
