/** Whatever forfeits, ends a game or moves money says so first. The server is asked what it would do. */

import { consequences } from "../../host/consequences.js";
import { button } from "../../lib/controls.js";
import { gettext } from "../../lib/i18n.js";
import { h, useEffect, useState } from "../../lib/preact.js";
import { Sheet } from "../../lib/sheet.js";

/** @param {{table: import("../context.js").Table, question: import("../context.js").Question}} props */
export function Question({ table: { state, act, open }, question }) {
  const [lines, setLines] = useState(/** @type {string[] | null} */ (null));
  const {
    title,
    label,
    note,
    command: { type, ...fields },
  } = question;
  const close = () => open(null);
  function goAhead() {
    close();
    act(type, fields);
  }
  useEffect(() => {
    act(type, { ...fields, preview: true }).then((ack) => {
      if (!ack) return close();
      const effects = consequences(state, ack);
      if (note || effects.length) setLines(note ? [note, ...effects] : effects);
      else goAhead();
    });
  }, [question]);
  if (!lines) return null;
  return h(
    Sheet,
    { title, onClose: close },
    lines.map((line) => h("p", null, line)),
    h("div", { class: "buttons" }, button(gettext("Cancel"), close), button(label, goAhead, "primary")),
  );
}
