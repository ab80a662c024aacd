/** Seating a whole list of people who have no phones. */

import { submitting } from "../lib/controls.js";
import { fill, gettext, ngettext } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { Sheet } from "../lib/sheet.js";
import { formFoot, useAction } from "./fields.js";

const BULLET = /^\s*(?:[-–*•]|\d+[.)])\s+/;

/**
 * A name to a line, as from a chat or a spreadsheet's column. One line alone is a list with separators.
 * @param {string} text
 */
function namesIn(text) {
  const lines = text.trim().split(/[\r\n]+/);
  const entries = lines.length > 1 ? lines : lines[0].split(/[,;\t，、،]/);
  return entries
    .map((entry) =>
      entry
        .replace(BULLET, "")
        .replace(/[\s,;]+$/, "")
        .trim(),
    )
    .filter(Boolean);
}

/** @param {{send: import("../lib/types.js").Send, onClose: () => void}} props */
export function PasteNames({ send, onClose }) {
  const [text, setText] = useState("");
  const action = useAction();
  const names = namesIn(text);
  const count = names.length;
  const add = () => action.run(() => action.once(send)("add_players", { names }).then(onClose));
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
