/** The owner's sheets for seasons, and for the table's name. */

import { CommandSheet } from "../book/command.js";
import { paragraph } from "../lib/elements.js";
import { fill, gettext, list, ngettext } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { opener, useValues } from "../money/parts.js";
import { bound, TextField } from "../settings/fields.js";

/**
 * @import {Book} from "../book/main.js"
 * @typedef {{title: string, champions: string[], casual: boolean, teams: boolean}} Closing The season in play.
 */

const MOST_NAMED = 5;

/** @type {(name: string, best: number | null) => [object, import("preact").ComponentChild[]]} */
function useSeason(name, best) {
  const [values, change] = useValues({ name, best: String(best ?? "") });
  const field = bound(values, change);
  const fields = [
    h(TextField, field("name", gettext("The season’s name"))),
    h(TextField, {
      ...field("best", gettext("Best nights that count")),
      type: "number",
      placeholder: gettext("All of them"),
      note: gettext("With the best 8 of 10, missing a week or two costs nobody the title."),
    }),
  ];
  return [{ name: values.name, best_nights: values.best ? Number(values.best) : null }, fields];
}

/** @param {{book: Book, best: number | null} & Closing} props */
function StartSheet({ book, best, ...closing }) {
  const [season, fields] = useSeason("", best);
  return h(
    CommandSheet,
    {
      book,
      title: gettext("Start a new season"),
      label: gettext("Start the season"),
      done: gettext("The season has begun."),
      command: { type: "start_season", ...season, by: book.owner },
    },
    paragraph(whatCloses(closing)),
    closing.teams && paragraph(gettext("Teams carry over, and start again with no points.")),
    fields,
  );
}

/** @param {Closing} closing */
function whatCloses({ title, champions, casual }) {
  if (!champions.length) return "";
  if (casual)
    return gettext("The games so far stay in the book, but count for no season and have no champion.");
  const others = champions.length - MOST_NAMED;
  const more = fill(ngettext("%(count)s other", "%(count)s others", others), { count: others });
  return fill(
    ngettext(
      "This closes %(title)s for good, with %(names)s as champion.",
      "This closes %(title)s for good, with %(names)s as champions.",
      champions.length,
    ),
    { title, names: list(others > 0 ? [...champions.slice(0, MOST_NAMED), more] : champions) },
  );
}

/** @param {{book: Book, number: number, name?: string, best?: number | null, closed?: boolean}} props */
function ChangeSheet({ book, number, name = "", best = null, closed }) {
  const [season, fields] = useSeason(name, best);
  const command = { type: "change_season", season: number, ...season, by: book.owner };
  return h(
    CommandSheet,
    { book, command, title: gettext("The season"), label: gettext("Save"), done: gettext("Saved.") },
    closed && paragraph(gettext("This season is closed. Changing its best nights can change its champion.")),
    fields,
  );
}

/** @param {{book: Book, name: string}} props */
function NameSheet({ book, name }) {
  const [value, onChange] = useState(name);
  const command = { type: "name_table", name: value, by: book.owner };
  return h(
    CommandSheet,
    { book, command, title: gettext("Name the table"), label: gettext("Save"), done: gettext("Saved.") },
    h(TextField, { label: gettext("The table’s name"), value, onChange }),
  );
}

export const Start = opener(StartSheet);
export const Change = opener(ChangeSheet);
export const NameTable = opener(NameSheet);
