/** Settling up: the buttons beside a debt, and the sheets for a payment, a link and the banker. */

import { CommandSheet, useCommand } from "../book/command.js";
import { changeOf, Outcome } from "../book/outcome.js";
import { button, useShare } from "../lib/controls.js";
import { paragraph } from "../lib/elements.js";
import { DATES, fill, gettext, pgettext } from "../lib/i18n.js";
import { money } from "../lib/money.js";
import { h, useState } from "../lib/preact.js";
import { Sheet } from "../lib/sheet.js";
import { bound, Check, TextField } from "../settings/fields.js";
import {
  AmountField,
  fetchFromBook,
  opener,
  PartyField,
  typedAmount,
  useFetched,
  useParties,
  useValues,
} from "./parts.js";

/** @import {Book} from "../book/main.js" */

/** @type {(book: Book, ...refs: (string | null)[]) => string | undefined} The first who is on this phone. */
export const actor = (book, ...refs) => refs.find((ref) => ref && book.you.includes(ref)) ?? undefined;

/**
 * @param {object} props
 * @param {Book} props.book
 * @param {string} props.line The id of the debt's row.
 * @param {string} props.payer
 * @param {string} props.payee
 * @param {number} props.amount
 * @param {number} props.said The part of it that waits to be confirmed.
 * @param {string} props.typed What the payment's form starts with.
 * @param {string} props.linked Not empty if a payment link stands beside these buttons.
 */
export function DebtButtons({ book, line, payer, payee, amount, said, typed, linked }) {
  const { run, busy, error } = useCommand(book);
  const about = { "aria-describedby": `${line}-what` };
  /** @type {(command: Record<string, unknown>, done?: string) => (() => unknown) | null} */
  const sending = (command, done) => (busy ? null : () => run(command, done));
  const pays = book.you.includes(payer);
  const withdrawer = actor(book, payer, payee, book.owner);
  const claim = { type: "say_paid", payee, amount, by: payer };
  return [
    pays &&
      amount > said &&
      button(
        gettext("I’ve paid"),
        sending(claim, gettext("It will be in the book once it is confirmed.")),
        linked ? "" : "primary",
        about,
      ),
    actor(book, payee, book.owner) &&
      button(
        said ? gettext("Confirm") : pgettext("verb: enter a payment in the book", "Record"),
        () => book.open(PaySheet, { payer, payee, typed }),
        said || book.you.includes(payee) ? "primary" : "",
        about,
      ),
    said > 0 &&
      withdrawer &&
      button(
        pays ? gettext("I haven’t paid") : gettext("Not received"),
        sending({ type: "unsay_paid", payer, payee, by: withdrawer }),
        "",
        about,
      ),
    error && h("p", { class: "error", role: "alert" }, error),
  ];
}

/** @param {{book: Book, payer?: string, payee?: string, typed?: string, banker?: string}} props */
export function PaySheet({ book, payer = "", payee = "", typed = "", banker }) {
  const parties = useParties(book);
  const [values, change] = useValues({ payer, payee, typed, advance: false });
  const field = bound(values, change);
  const amount = typedAmount(values.typed);
  const toBanker = Boolean(banker) && values.payee === banker;
  const sides = { payer: values.payer, payee: values.payee };
  const by = actor(book, values.payee, book.owner, ...book.you);
  const command = { type: "pay", ...sides, amount, advance: toBanker && values.advance, by };
  const read = (/** @type {any} */ preview) => changeOf(preview, parties, values.payer);
  return h(
    CommandSheet,
    {
      book,
      title: gettext("Record a payment"),
      label: gettext("Record the payment"),
      done: gettext("The payment is in the book."),
      command: amount && values.payer && values.payee && parties.length ? command : null,
      outcome: (preview) => h(Outcome, { book, preview, parties, read: read(preview) }),
      confirm: (preview) => askIfRepeat(book, sides, read(preview)),
    },
    h(PartyField, { parties, ...field("payer", gettext("Who paid")) }),
    h(PartyField, { parties, ...field("payee", gettext("Who was paid")) }),
    h(AmountField, { book, ...field("typed", gettext("Amount")) }),
    toBanker && h(Check, field("advance", gettext("In advance, as credit to play against"))),
  );
}

/** @type {(book: Book, sides: Record<string, string>, amount: number) => Promise<string | null>} */
async function askIfRepeat(book, sides, amount) {
  const query = new URLSearchParams({ ...sides, amount: String(amount) });
  const { same } = await (await fetchFromBook(book, `repeat?${query}`)).json();
  if (!same) return null;
  const time = new Date(same.at).toLocaleTimeString(DATES, { timeStyle: "short" });
  return fill(
    gettext(
      "%(by)s has already recorded %(amount)s from %(payer)s to %(payee)s (%(time)s). Is this the same payment?",
    ),
    { ...same, time, amount: money(amount, book.unit) },
  );
}

/** @param {{book: Book, player: string, link: string}} props */
function LinkSheet({ book, player, link }) {
  const [value, onChange] = useState(link);
  const command = { type: "show_link", link: value.trim() || null, by: player };
  const asTyped = { translate: false, inputMode: "url", autocapitalize: "off", dir: "ltr" };
  return h(
    CommandSheet,
    { book, command, title: gettext("Your payment link"), label: gettext("Save"), done: gettext("Saved.") },
    paragraph(
      gettext(
        "Whoever owes you gets a button that opens it. Only the table’s players can see it. Leave it empty to show none.",
      ),
      "muted",
    ),
    h(TextField, { label: gettext("Link"), value, onChange, placeholder: "https://", ...Object(asTyped) }),
  );
}

/** @param {{book: Book, banker: string}} props */
function BankerSheet({ book, banker }) {
  const parties = useParties(book).filter(({ member }) => member);
  const [value, onChange] = useState(banker);
  const command = { type: "settle_through", player: value || null, by: book.owner };
  const title = gettext("Settle through one person");
  return h(
    CommandSheet,
    { book, command, title, label: gettext("Save"), done: gettext("Saved.") },
    paragraph(
      gettext(
        "Everyone who owes pays this person, such as whoever is behind the bar, and they pay everyone who is owed. They can tick people off as they pay, also in advance. Nobody’s balance changes.",
      ),
      "muted",
    ),
    h(PartyField, {
      parties,
      value,
      onChange,
      label: gettext("Everyone settles with"),
      none: gettext("One another"),
    }),
  );
}

/** @param {{book: Book}} props */
function ShareSheet({ book }) {
  const summary = useFetched(book, "settle.txt");
  const text = `${summary}\n${location.origin}/t/${book.code}/book`;
  const { share, shown, news } = useShare(gettext("Copied."), gettext("Copy the selected text."));
  const label = "share" in navigator ? gettext("Share") : gettext("Copy");
  return h(
    Sheet,
    { title: gettext("Share the list"), onClose: book.close },
    button(label, summary ? () => share({ text }) : null, "primary big"),
    h("p", { class: "good", role: "status" }, news),
    h("p", { class: "summary", ref: shown, tabIndex: 0 }, summary && text),
  );
}

export const Pay = opener(PaySheet);
export const Link = opener(LinkSheet);
export const Banker = opener(BankerSheet);
export const Share = opener(ShareSheet);
