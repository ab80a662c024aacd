/** The pieces from which the book's forms for money and the league are made. */

import { button } from "../lib/controls.js";
import { gettext, language } from "../lib/i18n.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { SelectField, TextField } from "../settings/fields.js";

/**
 * @import {ComponentType} from "preact"
 * @import {Book} from "../book/main.js"
 * @typedef {{ref: string, name: string, balance: number, member?: boolean}} Party
 */

const PATIENCE_MS = 10000;

/**
 * Fetch one of the book's own addresses.
 * @type {(book: Book, path: string) => Promise<Response>}
 */
export async function fetchFromBook(book, path) {
  const waiting = new AbortController();
  setTimeout(() => waiting.abort(), PATIENCE_MS);
  const response = await fetch(`/t/${book.code}/book/${path}`, { signal: waiting.signal });
  if (!response.ok) throw new Error(response.statusText);
  return response;
}

/**
 * The text at one of the book's addresses, fetched again whenever the book changes. Null until it has come.
 * @type {(book: Book, path: string) => string | null}
 */
export function useFetched(book, path) {
  const [text, setText] = useState(/** @type {string | null} */ (null));
  useEffect(() => {
    let wanted = true;
    fetchFromBook(book, path)
      .then((response) => response.text())
      .then((fetched) => wanted && setText(fetched))
      .catch(() => {}); // Ignore the failure: the page shows that it is offline, and fetches again when it is back.
    return () => {
      wanted = false;
    };
  }, [book.version, book.status === "online"]);
  return text;
}

/** @type {(book: Book) => Party[]} Everyone who can be a side of an entry, by name. */
export const useParties = (book) => JSON.parse(useFetched(book, "parties") ?? "{}").parties ?? [];

/**
 * A button that opens this sheet with the rest of its props.
 * @type {(sheet: ComponentType<any>) => ComponentType<any>}
 */
export const opener =
  (sheet) =>
  ({ book, label, look, ...props }) =>
    button(label, () => book.open(sheet, props), look);

/** @type {(text: string) => {typed: string, language: string} | null} The server reads it. */
export const typedAmount = (text) => (text.trim() ? { typed: text, language } : null);

/** @param {{book: Book, label: string, value: string, onChange: (value: string) => void}} props */
export const AmountField = ({ book, label, ...field }) =>
  h(TextField, { ...field, label: `${label} (${book.unit.unit})`, inputMode: "decimal" });

/** @param {{parties: Party[], label: string, value: string, none?: string, onChange: (ref: string) => void}} props */
export function PartyField({ parties, none = gettext("Choose…"), ...field }) {
  return h(SelectField, { ...field, options: [["", none], ...parties.map(({ ref, name }) => [ref, name])] });
}

/**
 * A form's values, and a function that changes some of them.
 * @template {object} Values
 * @param {Values} initial
 * @returns {[Values, (part: Partial<Values>) => void]}
 */
export function useValues(initial) {
  const [values, setValues] = useState(initial);
  return [values, (part) => setValues((last) => ({ ...last, ...part }))];
}
