/** The owner's corrections: of one entry, or of any two balances. */

import { CommandSheet } from "../book/command.js";
import { changeOf, Outcome } from "../book/outcome.js";
import { button } from "../lib/controls.js";
import { paragraph } from "../lib/elements.js";
import { fill, gettext } from "../lib/i18n.js";
import { money } from "../lib/money.js";
import { h } from "../lib/preact.js";
import { bound, TextField } from "../settings/fields.js";
import { AmountField, opener, PartyField, typedAmount, useParties, useValues } from "./parts.js";

/**
 * @typedef {object} Entry The side of it that gained.
 * @property {number} number
 * @property {string} kind
 * @property {number} amount
 * @property {string} name
 * @property {string} party
 * @property {string} other_name
 * @property {string} other_party Empty for a win, which came from a pool.
 */

/** @param {{book: import("../book/main.js").Book, entry?: Entry}} props */
function CorrectionSheet({ book, entry }) {
  const parties = useParties(book);
  const sides = { debit: entry?.party ?? "", credit: entry?.other_party ?? "" };
  const [values, change] = useValues({ ...sides, typed: "", note: "" });
  const field = bound(values, change);
  const { debit, credit, note } = values;
  const amount = typedAmount(values.typed);
  const mends = entry && { corrects: entry.number, was: entry.amount };
  const command = { type: "correct", debit, credit, amount, note, ...mends, by: book.owner };
  /** @param {any} preview */
  const read = (preview) =>
    entry ? entry.amount + changeOf(preview, parties, debit) : changeOf(preview, parties, credit);
  /** @type {(side: "debit" | "credit", label: string) => import("preact").ComponentChild} */
  const party = (side, label) => h(PartyField, { parties, ...field(side, label) });
  return h(
    CommandSheet,
    {
      book,
      title: entry ? gettext("Correct an entry") : gettext("Make a correction"),
      label: gettext("Add the correction"),
      done: gettext("The correction is in the book."),
      command: amount && debit && credit && parties.length ? command : null,
      outcome: (preview) => h(Outcome, { book, preview, parties, read: read(preview) }),
    },
    entry
      ? [
          paragraph(whatItSays(entry, book.unit)),
          h(AmountField, { book, ...field("typed", gettext("What should it have been?")) }),
          !entry.other_party && party("credit", gettext("Who gets or gives the difference")),
        ]
      : [
          party("debit", gettext("Who should owe more, or be owed less")),
          party("credit", gettext("Who should owe less, or be owed more")),
          h(AmountField, { book, ...field("typed", gettext("Amount")) }),
        ],
    h(TextField, field("note", gettext("What went wrong"))),
    paragraph(gettext("Nothing is rubbed out. This adds an entry that everyone can see."), "small muted"),
  );
}

/** @type {(entry: Entry, unit: import("../lib/money.js").Unit) => string} */
function whatItSays({ kind, name, other_name: other, amount }, unit) {
  const sentence =
    {
      payment: gettext("The book says that %(name)s paid %(other)s %(amount)s."),
      win: gettext("The book says that %(name)s won %(amount)s."),
      award: gettext("The book says that %(name)s was awarded %(amount)s."),
    }[kind] ?? gettext("This correction moved %(amount)s from the balance of %(other)s to that of %(name)s.");
  return fill(sentence, { name, other, amount: money(amount, unit) });
}

export const Correct = opener(CorrectionSheet);

/** @param {{book: import("../book/main.js").Book, entry: Entry}} props */
export const Mend = ({ book, entry }) =>
  button(gettext("Correct this"), () => book.open(CorrectionSheet, { entry }), "quiet", {
    id: `correct-${entry.number}`,
    "aria-describedby": `entry-${entry.number}-what`,
  });
