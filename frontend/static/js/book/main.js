/** The book is drawn by the server. This keeps it up to date, and offers its forms to those who may use them. */

import { language } from "../lib/i18n.js";
import { Connection } from "../table/connection.js";
import { EntryForm } from "./forms.js";
import { LivePage } from "./live.js";

/** @typedef {import("../lib/types.js").Frame} Frame */

const NEWS = new Set([
  ...["staked", "paid_out", "transferred", "round_ended", "game_started", "game_ended"],
  ...["joined", "renamed", "forgotten", "merged", "code_changed"],
]);

const root = /** @type {HTMLElement} */ (document.querySelector(".book"));
/** @type {import("./forms.js").Reader} */
const reader = { state: null, you: [] };
const page = new LivePage(dress);
const connection = new Connection(root.dataset.code ?? "", { chances: false, onFrame, onStatus() {} });
const forms = new Map(
  [...document.querySelectorAll("dialog")].map((dialog) => [
    dialog.id,
    new EntryForm(dialog, reader, connection.send, recorded),
  ]),
);

/** @param {Frame} frame */
function onFrame(frame) {
  if (frame.type !== "state" && frame.type !== "update") return;
  const events = /** @type {{type: string}[]} */ (frame.events ?? []);
  // A whole state may follow a gap, even the short one between drawing the page and connecting.
  if (frame.type === "state" || events.some(({ type }) => NEWS.has(type))) page.refreshSoon();
  reader.state = { ...reader.state, ...frame.state };
  reader.you = frame.you ?? reader.you;
  offerForms();
}

/** @param {string} message */
async function recorded(message) {
  const news = /** @type {HTMLElement} */ (root.querySelector(".book-news"));
  news.textContent = "";
  await page.refresh();
  news.textContent = message;
}

function offerForms() {
  for (const button of root.querySelectorAll("button")) {
    button.hidden = !forms.get(button.dataset.opens ?? "")?.actor(button.dataset.payee);
  }
}

function dress() {
  offerForms();
  for (const time of root.querySelectorAll("time")) {
    const timeStyle = time.dataset.style === "time" ? "short" : undefined;
    time.textContent = new Date(time.dateTime).toLocaleString(language, { dateStyle: "medium", timeStyle });
  }
}

root.addEventListener("click", ({ target }) => {
  const button = /** @type {Element} */ (target).closest("button");
  if (button) forms.get(button.dataset.opens ?? "")?.open(button.dataset);
});
dress();
