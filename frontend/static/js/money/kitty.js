/** The owner's sheets for the kitty. */

import { CommandSheet } from "../book/command.js";
import { Outcome } from "../book/outcome.js";
import { paragraph } from "../lib/elements.js";
import { fill, gettext } from "../lib/i18n.js";
import { money } from "../lib/money.js";
import { h, useState } from "../lib/preact.js";
import { bound, TextField } from "../settings/fields.js";
import { AmountField, opener, PartyField, typedAmount, useParties, useValues } from "./parts.js";

/** @import {Book} from "../book/main.js" */

/** @param {{book: Book, champion: string | null, left: number}} props */
function AwardSheet({ book, champion, left }) {
  const parties = useParties(book);
  const [values, change] = useValues({ player: champion ?? "", typed: "", note: "" });
  const field = bound(values, change);
  const { player, typed, note } = values;
  const amount = typedAmount(typed);
  const command = { type: "award", player, amount, note: note.trim() || null, by: book.owner };
  /** @type {(words: string, units: number) => import("preact").ComponentChild} */
  const saying = (words, units) => paragraph(fill(words, { amount: money(units, book.unit) }));
  /** @param {any} preview */
  const outcome = (preview) => [
    h(Outcome, { book, preview, parties, read: preview.changes[player] }),
    saying(gettext("The kitty would have %(amount)s left."), left - preview.changes[player]),
  ];
  return h(
    CommandSheet,
    {
      book,
      outcome,
      title: gettext("Award from the kitty"),
      label: gettext("Make the award"),
      done: gettext("The award is in the book."),
      command: amount && player && parties.length ? command : null,
    },
    saying(gettext("The kitty has %(amount)s left. An award is then owed and paid like any debt."), left),
    h(PartyField, {
      parties: parties.filter(({ member }) => member),
      ...field("player", gettext("Who gets it")),
    }),
    h(AmountField, { book, ...field("typed", gettext("Amount")) }),
    h(TextField, field("note", gettext("What it is for, if you like"))),
  );
}

/** @param {{book: Book, name: string}} props */
function NameSheet({ book, name }) {
  const [value, onChange] = useState(name);
  const command = { type: "name_kitty", name: value, by: book.owner };
  return h(
    CommandSheet,
    { book, command, title: gettext("Name the kitty"), label: gettext("Save"), done: gettext("Saved.") },
    h(TextField, { label: gettext("The kitty’s name"), placeholder: gettext("Season pot"), value, onChange }),
  );
}

export const Award = opener(AwardSheet);
export const Name = opener(NameSheet);
