/** One question about the file, with its answers. */

import { button } from "../lib/controls.js";
import { paragraph } from "../lib/elements.js";
import { fill, gettext } from "../lib/i18n.js";
import { h, useEffect, useRef, useState } from "../lib/preact.js";
import { inlineForm, TextField } from "../settings/fields.js";

/**
 * @import {MappingChange, SheetQuestion, TypedAnswer} from "../../../schemas"
 * @typedef {((changes: MappingChange[]) => void) | null} OnAnswer Null while an answer is on its way.
 */

/** @param {{question: SheetQuestion, onAnswer: OnAnswer}} props */
export function Question({ question: { text, tab, cell, options, typed }, onAnswer }) {
  const heading = useRef(/** @type {HTMLHeadingElement | null} */ (null));
  useEffect(() => heading.current?.focus(), []);
  const place = tab ? gettext("Cell %(cell)s of “%(tab)s”") : gettext("Cell %(cell)s");
  return h(
    "section",
    { id: "question", class: "card stack import-question", "aria-labelledby": "question-text" },
    h("h2", { id: "question-text", ref: heading, tabIndex: -1 }, text),
    cell && paragraph(fill(place, { cell, tab: tab ?? "" }), "small muted"),
    typed && h(Typed, { typed, onAnswer }),
    options.length > 0 &&
      h(
        "div",
        { class: "import-answers" },
        options.map(({ label, changes }) =>
          button(h("bdi", null, label), onAnswer && (() => onAnswer(changes))),
        ),
      ),
  );
}

/** @param {{typed: TypedAnswer, onAnswer: OnAnswer}} props */
function Typed({ typed: { kind, path, proposed }, onAnswer }) {
  const [value, onChange] = useState(proposed);
  const labels = {
    date: gettext("Date"),
    number: path[0] === "year" ? gettext("Year") : gettext("Score"),
    text: gettext("Read it as"),
  };
  const limits = { date: { min: "1900-01-01", max: "2199-12-31" }, number: { min: 0 }, text: {} };
  const field = h(TextField, {
    label: labels[kind],
    type: kind,
    value,
    onChange,
    ...{ required: true, ...limits[kind] },
  });
  const send = () => onAnswer?.([{ path, value: kind === "number" ? Number(value) : value }]);
  return inlineForm(field, gettext("Use this"), send, "primary");
}
