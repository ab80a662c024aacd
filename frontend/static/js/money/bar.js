/** The bar's list, on which the banker ticks people off as they pay. */

import { useCommand } from "../book/command.js";
import { randomHex } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { paragraph } from "../lib/elements.js";
import { fill, gettext } from "../lib/i18n.js";
import { money } from "../lib/money.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { Chips, inlineForm, TextField } from "../settings/fields.js";
import { AmountField, typedAmount } from "./parts.js";
import { actor, PaySheet } from "./pay.js";

/**
 * @import {Book} from "../book/main.js"
 * @typedef {{entry: number, payer: string, amount: number, by: string, until: number}} Tick
 * @typedef {object} Account As games/book/money/bar.py describes it.
 * @property {string} ref
 * @property {string} name
 * @property {number} owes
 * @property {number} owed
 * @property {number} says_paid
 * @property {number} paid_out
 * @property {number} for_entry
 * @property {Tick | null} tick
 * @typedef {"owed" | "entry" | "credit"} Taking
 */

const LONG_LIST = 12;
const MOST_SHOWN = 200;

/** @param {{book: Book, banker: string, accounts: Account[], entry: number, entry_from: number | null}} props */
export default function BarList({ book, banker, accounts, entry, entry_from: entryFrom }) {
  const usual = entry && entryFrom !== null && entryFrom <= Date.now() ? "entry" : "owed";
  const [taking, setTaking] = useState(/** @type {Taking} */ (usual));
  // Follow the default when it changes, so that a list left open as the night closes asks for no new entry.
  useEffect(() => setTaking(usual), [usual]);
  const [credit, setCredit] = useState(0);
  const [search, setSearch] = useState("");
  const options = [
    ["owed", gettext("What is owed")],
    ...(entry ? [["entry", fill(gettext("The %(amount)s entry"), { amount: money(entry, book.unit) })]] : []),
    ["credit", gettext("Credit in advance")],
  ];
  const found = accounts.filter(({ name }) => plain(name).includes(plain(search)));
  if (!accounts.length) return paragraph(gettext("Nobody else has joined yet."));
  return [
    h(Chips, { label: gettext("Taking"), options, value: taking, onChange: setTaking }),
    taking === "credit" && h(CreditForm, { book, banker, payer: accounts[0].ref, onRead: setCredit }),
    paragraph(totals(accounts, taking, book.unit), "totals"),
    accounts.length > LONG_LIST &&
      h(TextField, { label: gettext("Find a name"), type: "search", value: search, onChange: setSearch }),
    h(
      "ul",
      { class: "bare debts bar-list" },
      found
        .slice(0, MOST_SHOWN)
        .map((account) => h(Row, { key: account.ref, book, banker, account, taking, credit })),
    ),
    found.length > MOST_SHOWN && paragraph(gettext("Type a name to find the others.")),
  ];
}

/** @param {string} text */
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").trim().toLowerCase();

/** @type {(accounts: Account[], taking: Taking, unit: Book["unit"]) => string} */
function totals(accounts, taking, unit) {
  /** @type {(part: (account: Account) => number) => string} */
  const sum = (part) =>
    money(
      accounts.map(part).reduce((total, amount) => total + amount, 0),
      unit,
    );
  if (taking === "credit") return "";
  if (taking === "entry")
    return fill(gettext("%(amount)s still to collect."), { amount: sum((each) => each.for_entry) });
  return fill(gettext("%(incoming)s still to collect, and %(outgoing)s to pay out."), {
    incoming: sum((each) => each.owes),
    outgoing: sum((each) => each.owed - each.paid_out),
  });
}

/**
 * The server parses the typed amount, through a preview, so that every form parses amounts alike.
 * @param {{book: Book, banker: string, payer: string, onRead: (amount: number) => void}} props
 */
function CreditForm({ book, banker, payer, onRead }) {
  const [typed, setTyped] = useState("");
  const [error, setError] = useState("");
  /** @param {string} text */
  function onChange(text) {
    setTyped(text);
    setError("");
    onRead(0);
  }
  useEffect(() => () => onRead(0), []);
  function read() {
    const by = actor(book, banker, book.owner);
    const payment = {
      type: "pay",
      payer,
      payee: banker,
      amount: typedAmount(typed || "0"),
      advance: true,
      by,
    };
    book.send({ ...payment, id: randomHex(12), preview: true }).then(
      ({ preview }) => onRead(-preview.changes[banker]),
      ({ message }) => setError(message),
    );
  }
  const field = h(AmountField, { book, label: gettext("From each"), value: typed, onChange });
  return [inlineForm(field, gettext("Set"), read), h("p", { class: "error", role: "alert" }, error)];
}

/** @type {(tick: Tick | null) => Tick | null} The tick, until its time to be undone is up. */
function useRecent(tick) {
  const [, wake] = useState(0);
  const left = tick ? tick.until - Date.now() : 0;
  useEffect(() => {
    const timer = left > 0 ? setTimeout(() => wake(Date.now()), left + 1) : undefined;
    return () => clearTimeout(timer);
  }, [tick?.until]);
  return left > 0 ? tick : null;
}

/**
 * The tick stays where it was tapped and Undo appears beside it, so that a double tap undoes nothing.
 * @param {{book: Book, banker: string, account: Account, taking: Taking, credit: number}} props
 */
function Row({ book, banker, account, taking, credit }) {
  const { run, busy, error } = useCommand(book);
  const { ref, name } = account;
  const tick = useRecent(account.tick);
  const justPaid = tick?.payer === ref && tick.amount === credit;
  const due = { owed: account.owes, entry: account.for_entry, credit: justPaid ? 0 : credit }[taking];
  const toPayOut = taking === "owed" ? account.owed - account.paid_out : 0;
  /** @type {(words: string, amount: number) => string} */
  const withAmount = (words, amount) => fill(words, { name, amount: money(amount, book.unit) });
  /** @type {(label: string, command: Record<string, unknown> | null, look: string, done?: string) => any} */
  const tap = (label, command, look, done) =>
    button(label, command && !busy ? () => run(command, done) : null, look, {
      "aria-describedby": `account-${ref}`,
    });

  function main() {
    const by = actor(book, banker, book.owner);
    const taken = { type: "pay", payer: ref, payee: banker, amount: due, advance: due > account.owes, by };
    const paid = withAmount(gettext("%(name)s has paid %(amount)s."), due);
    if (due) return tap(withAmount(gettext("Take %(amount)s"), due), taken, "primary tick", paid);
    // Only the owner records a payment for its payee. From anyone else it is a claim, for the payee to confirm.
    const given = actor(book, book.owner)
      ? { type: "pay", payer: banker, payee: ref, amount: account.owed, by: book.owner }
      : { type: "say_paid", payee: ref, amount: account.owed, by: banker };
    if (toPayOut) return tap(withAmount(gettext("Pay out %(amount)s"), toPayOut), given, "tick");
    const mark = tick ? `✓ ${money(tick.amount, book.unit)}` : taking === "credit" ? "" : "✓";
    return h("span", { class: "tick done" }, mark);
  }

  function undo() {
    const [label, done] = [gettext("Undo"), gettext("Undone.")];
    const withdrawal = { type: "unsay_paid", payer: banker, payee: ref, by: actor(book, banker, book.owner) };
    if (account.paid_out) return tap(label, withdrawal, "", done);
    const by = tick && actor(book, tick.by, book.owner);
    return by && tap(label, { type: "undo_payment", entry: tick.entry, by }, "", done);
  }

  const other = () => book.open(PaySheet, { payer: ref, payee: banker, banker });
  return h(
    "li",
    { id: `bar-${ref}` },
    h(
      "button",
      { type: "button", class: "who", id: `account-${ref}`, onClick: other },
      h("bdi", null, name),
      " ",
      h("span", { class: "said" }, withAmount(...standing(account, taking))),
    ),
    undo() || null,
    main(),
    error && h("p", { class: "error", role: "alert" }, error),
  );
}

/** @type {(account: Account, taking: Taking) => [string, number]} */
function standing({ owes, owed, says_paid: said, paid_out: paidOut }, taking) {
  if (said) return [gettext("says that they have paid %(amount)s"), said];
  if (owes) return [gettext("owes %(amount)s"), owes];
  if (paidOut) return [gettext("has yet to confirm %(amount)s"), paidOut];
  if (!owed) return [gettext("all square"), 0];
  return [taking === "owed" ? gettext("is owed %(amount)s") : gettext("has %(amount)s in credit"), owed];
}
