/** Undoing an import. */

import { CommandSheet } from "../book/command.js";
import { button } from "../lib/controls.js";
import { paragraph } from "../lib/elements.js";
import { fill, gettext, ngettext, number } from "../lib/i18n.js";
import { h } from "../lib/preact.js";

/** @typedef {{book: import("../book/main.js").Book, id: number, results: number, season: string}} Props */

/** @param {Props} props */
export default function TakeBack({ book, ...which }) {
  const open = () => book.open(TakeBackSheet, which);
  return button(gettext("Take back"), open, "", { "aria-describedby": `import-${which.id}` });
}

/** @param {Props} props */
function TakeBackSheet({ book, id, results, season }) {
  const leaving = ngettext(
    "%(count)s result will leave %(season)s.",
    "%(count)s results will leave %(season)s.",
    results,
  );
  const rest = gettext(
    "Scores and teams that it changed go back to what they were. Names that it added go too, unless they have been claimed or used since. You can import the file again.",
  );
  return h(
    CommandSheet,
    {
      book,
      title: gettext("Take back an import"),
      label: gettext("Take it back"),
      done: gettext("The import has been taken back."),
      command: { type: "take_back_import", number: id, by: book.owner },
    },
    paragraph(fill(leaving, { count: number(results), season })),
    paragraph(rest, "muted"),
  );
}
