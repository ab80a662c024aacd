/** The book is drawn by the server. This keeps it up to date, and offers its forms to those who may use them. */

import { Connection } from "../table/connection.js";
import { CommandForm } from "./forms.js";
import { LivePage, localTimes } from "./live.js";
import { Reader } from "./reader.js";

const NEWS = new Set([
  ...["staked", "paid_out", "transferred", "round_ended", "round_reopened", "game_started", "game_ended"],
  ...["joined", "renamed", "forgotten", "merged", "code_changed", "named", "configured"],
  ...["said_paid", "link_shown", "banker_chosen"],
  ...["season_started", "season_changed", "team_set", "results_imported", "import_taken_back"],
]);

const part = (/** @type {string} */ selector) =>
  /** @type {HTMLElement} */ (document.querySelector(selector));
const root = part(".book");
const reader = new Reader(root.dataset.code ?? "");
const page = new LivePage(dress);
/** @type {WeakMap<Element, CommandForm>} */
const forms = new WeakMap();

new Connection(reader.code, { chances: false, onFrame, onStatus });

/** @param {import("../lib/types.js").Frame} frame */
function onFrame(frame) {
  if (frame.type !== "state" && frame.type !== "update") return;
  reader.state = { ...reader.state, ...frame.state };
  reader.you = frame.you ?? reader.you;
  if (frame.state.code && frame.state.code !== reader.code) {
    history.replaceState(null, "", location.href.replace(`/t/${reader.code}/`, `/t/${frame.state.code}/`));
    reader.code = frame.state.code;
  }
  const events = /** @type {{type: string}[]} */ (frame.events ?? []);
  // A whole state may follow a gap, even the short one between drawing the page and connecting.
  if (frame.type === "state" || events.some(({ type }) => NEWS.has(type))) {
    page.refreshSoon();
    for (const form of document.querySelectorAll("dialog[open] form")) formOf(form).reconsider();
  }
  reader.offer(root);
}

/** @param {string} status */
function onStatus(status) {
  reader.status = status;
  page.stopped = status === "gone";
  for (const notice of /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-status]")))
    notice.hidden = notice.dataset.status !== status;
  if (status === "gone") for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  reader.offer(root);
}

/** @param {Element} element */
function formOf(element) {
  const onDoubt = (/** @type {boolean} */ doubt) => {
    part("[data-unanswered]").hidden = !doubt;
  };
  const form =
    forms.get(element) ??
    new CommandForm(/** @type {HTMLFormElement} */ (element), reader, { onNews, onDoubt });
  forms.set(element, form);
  return form;
}

/** @param {string} message */
async function onNews(message) {
  part(".book-news").textContent = "";
  await page.refresh();
  part(".book-news").textContent = message;
}

function dress() {
  reader.offer(root);
  localTimes(root);
}

/** A page on plain http has neither the phone's own sharing nor its clipboard. */
function share() {
  const text = `${part("#summary").textContent}${location.origin}/t/${reader.code}/book`;
  if (navigator.share) return navigator.share({ text }).catch(() => {});
  const dialog = /** @type {HTMLDialogElement} */ (part("#share"));
  const area = /** @type {HTMLTextAreaElement} */ (part("#share textarea"));
  area.value = text;
  part("#share .big").onclick = () => {
    area.select();
    if (!document.execCommand("copy")) return;
    dialog.close();
    onNews(part("#share .big").dataset.done ?? "");
  };
  dialog.showModal();
}

document.addEventListener("click", ({ target }) => {
  const button = /** @type {Element} */ (target).closest("button");
  if (!button) return;
  if (button.dataset.opens) formOf(part(`dialog#${button.dataset.opens} form`)).open(button);
  if ("closes" in button.dataset) button.closest("dialog")?.close();
  if ("prints" in button.dataset) print();
  if ("shares" in button.dataset) share();
});
document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.dataset.command) return;
  event.preventDefault();
  formOf(form).submit();
});
document.addEventListener("change", ({ target }) => {
  const form = /** @type {Element} */ (target).closest("form[data-saves]");
  if (form) formOf(form).submit();
});
dress();

const importing = /** @type {HTMLFormElement | null} */ (document.querySelector("form#import"));
if (importing) import("./import.js").then(({ offerImport }) => offerImport(importing, reader));
