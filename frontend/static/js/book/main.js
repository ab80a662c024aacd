/** The book's pages are rendered by the server. This keeps them live, and passes their components a `Book`. */

import { api } from "../lib/api.js";
import { gettext } from "../lib/i18n.js";
import { h, render } from "../lib/preact.js";
import { stylesheetsLoaded } from "../lib/stylesheet.js";
import { Connection } from "../table/connection.js";
import { LivePage } from "./live.js";
import { treeOf } from "./markup.js";

/**
 * @typedef {object} Book
 * @property {string} code
 * @property {string[]} you This phone's players.
 * @property {string | null} owner
 * @property {import("../lib/money.js").Unit} unit That of the present stakes.
 * @property {number} version It rises when the book changes.
 * @property {import("../table/connection.js").Status} status
 * @property {boolean} unanswered Whether a command may have been stored without our knowing.
 * @property {(unanswered: boolean) => void} setUnanswered
 * @property {(command: Record<string, unknown>) => Promise<any>} send
 * @property {(component: import("preact").ComponentType<any>, props?: object) => void} open Shows a sheet,
 *   which outlives the row that opened it.
 * @property {() => void} close
 * @property {(message: string) => Promise<void>} say Brings the page up to date, and then announces this.
 */

const PATIENCE_MS = 10000;

const root = /** @type {HTMLElement} */ (document.querySelector(".book"));
const page = new LivePage(root.innerHTML, show);
/** @type {{component: import("preact").ComponentType<any>, props: object} | null} */
let sheet = null;
let news = "";
/** @type {Awaited<ReturnType<typeof treeOf>> | undefined} */
let tree;
let showings = 0;

/** @type {Book} */
let book = {
  ...JSON.parse(document.getElementById("facts")?.textContent ?? ""),
  code: root.dataset.code,
  version: page.version,
  status: "connecting",
  unanswered: false,
  setUnanswered: (unanswered) => draw({ unanswered }),
  send,
  open(component, props = {}) {
    sheet = { component, props };
    draw();
  },
  close() {
    sheet = null;
    draw();
  },
  async say(message) {
    news = "";
    draw();
    await page.refresh();
    news = message;
    draw();
  },
};

/** @param {Partial<Book>} [changes] */
function draw(changes) {
  book = { ...book, ...changes };
  if (!tree) return;
  const focused = root.contains(document.activeElement);
  render(
    [
      tree({ book }),
      h("p", { class: "book-news timed", role: "status" }, news),
      sheet && h(sheet.component, { ...sheet.props, book }),
    ],
    root,
  );
  // The redraw may have removed the focused button, such as that of a debt that is now paid.
  if (focused && !root.contains(document.activeElement))
    document.getElementById("main")?.focus({ preventScroll: true });
}

/** @param {string} html */
async function show(html) {
  const showing = ++showings;
  const parsed = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  const next = await treeOf(parsed);
  await stylesheetsLoaded();
  if (showing !== showings) return;
  tree = next;
  draw({ ...JSON.parse(parsed.getElementById("facts")?.textContent ?? ""), version: page.version });
}

/**
 * Sent once and never queued, so that nothing is booked after its form has been put away.
 * A failure with the code `offline` or `unavailable` leaves it unknown whether it was stored.
 * @param {Record<string, unknown>} command
 */
async function send(command) {
  if (book.status === "reconnecting")
    throw { code: "unsent", message: gettext("You are offline, so nothing was sent. Try again shortly.") };
  const waiting = new AbortController();
  setTimeout(() => waiting.abort(), PATIENCE_MS);
  return api(`/tables/${book.code}/commands`, command, waiting.signal);
}

/** @param {import("../lib/types.js").Frame} frame */
function onFrame(frame) {
  if (frame.type !== "changed") return;
  if (frame.code !== book.code) {
    history.replaceState(null, "", location.href.replace(`/t/${book.code}/`, `/t/${frame.code}/`));
    draw({ code: frame.code });
  }
  page.changed(frame.version, frame.spread);
}

/** @param {Book["status"]} status */
function onStatus(status) {
  if (status === "locked") location.reload();
  // Forget the version: after a restore from backup, the same version can have different contents.
  if (status === "reconnecting" || status === "gone") page.version = 0;
  page.stopped = status === "gone";
  if (page.stopped) sheet = null;
  draw({ status });
}

new Connection(book.code, { chances: false, moves: false, onFrame, onStatus });
page.start();
