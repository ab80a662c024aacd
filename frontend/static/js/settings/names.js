/** Seating a whole list of people who have no phones. */

import { submitting } from "../lib/controls.js";
import { fill, gettext, ngettext } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { Sheet } from "../lib/sheet.js";
import { formFoot, useAction } from "./fields.js";

const MAX_NAME = 32; // As in games/engine/names.py.
const BULLET = /^(?:[-–*•]|#?\p{Nd}+\s*[-–.):,;](?!\p{Nd}))\s*/u;
const BARE_NUMBER = /^\p{Nd}+\s+(?=\S)/u;
const FIGURE = /^[\p{Nd}\p{P}\p{Sc}+−\s]*$/u;
const LAST_FIGURE = /[,;][\p{Nd}\p{P}\p{Sc}+−\s]*$/u;

/**
 * A line's cells, less those that hold only a number, a score or an amount.
 * @param {string} line
 */
const cellsOf = (line) =>
  line.includes("\t") ? line.split("\t").filter((cell) => !FIGURE.test(cell)) : [line];

/**
 * A name to a line, as from a chat or a spreadsheet. One line alone is a list with separators.
 * @type {(text: string) => {names: string[], problem?: string}}
 */
function namesIn(text) {
  // Chat apps put invisible joiners and spaces after a list's numbers.
  const rows = text
    .replace(/[\u200b\u2060]/g, "")
    .trim()
    .split(/[\r\n]+/)
    .map(cellsOf);
  if (rows.length > 1 && rows.some((cells) => cells.length > 1))
    return { names: [], problem: gettext("This list has more than one column. Paste just the names.") };
  const entries = (rows.length > 1 ? rows.flat() : rows[0].flatMap((cell) => cell.split(/[,;，、،]/)))
    .map((entry) => entry.trim())
    .filter(Boolean);
  const numbered = entries.length > 1 && entries.every((entry) => BARE_NUMBER.test(entry));
  const names = entries
    .map((entry) =>
      entry.replace(numbered && !BULLET.test(entry) ? BARE_NUMBER : BULLET, "").replace(LAST_FIGURE, ""),
    )
    .map((name) => name.normalize().replace(/\s+/g, " ").trim())
    .filter(Boolean);
  const name = names.find((each) => [...each].length > MAX_NAME);
  const tooLong = gettext("“%(name)s” is too long. A name can have at most %(most)s characters.");
  return { names, problem: name && fill(tooLong, { name, most: MAX_NAME }) };
}

/** @param {{send: import("../lib/types.js").Send, onClose: () => void}} props */
export function PasteNames({ send, onClose }) {
  const [text, setText] = useState("");
  const action = useAction();
  const { names, problem } = namesIn(text);
  const count = names.length;
  const add = () =>
    action.run(async () => {
      if (problem) throw new Error(problem);
      await action.once(send)("add_players", { names });
      onClose();
    });
  /** @param {Event} event */
  const onInput = (event) => setText(/** @type {HTMLTextAreaElement} */ (event.target).value);
  const label = count
    ? fill(ngettext("Add %(count)s player", "Add %(count)s players", count), { count })
    : gettext("Add players");
  return h(
    Sheet,
    { title: gettext("Paste a list of names"), onClose },
    h(
      "form",
      { class: "stack", onSubmit: submitting(add) },
      h(
        "label",
        { class: "field" },
        gettext("One name on each line"),
        h("textarea", { rows: 6, required: true, value: text, onInput }),
      ),
      h(
        "ol",
        { class: "names-read" },
        names.map((name) => h("li", null, h("bdi", null, name))),
      ),
      formFoot(action, label),
    ),
  );
}
