import { fill, language, ngettext } from "./i18n.js";

/** @typedef {{unit: string, decimals: number}} Unit */

/** Where the reader's language puts a currency's symbol: "£1", but "1 £". Any currency will do to ask. */
const PATTERN = new Intl.NumberFormat(language, {
  style: "currency",
  currency: "EUR",
  maximumFractionDigits: 0,
  minimumFractionDigits: 0,
}).formatToParts(1);

/** @type {(digits: string, symbol: string) => string} */
const withSymbol = (digits, symbol) =>
  PATTERN.map(({ type, value }) => (type === "currency" ? symbol : type === "integer" ? digits : value)).join(
    "",
  );

/**
 * An amount of the smallest unit, as people write it: "£0.50", "3 points", "2 beers".
 * @param {number} amount
 * @param {Unit} stakes
 * @param {{signed?: boolean, bare?: boolean}} [options] `bare` leaves out a unit that is a word.
 */
export function money(amount, { unit, decimals }, { signed = false, bare = false } = {}) {
  const size = Math.abs(amount) / 10 ** decimals;
  const digits = size.toLocaleString(language, {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  });
  const sign = amount < 0 ? "−" : signed && amount > 0 ? "+" : "";
  if (/\p{Sc}$/u.test(unit)) return sign + withSymbol(digits, unit);
  if (bare) return sign + digits;
  if (unit !== "points") return `${sign}${digits} ${unit}`;
  return sign + fill(ngettext("%(amount)s point", "%(amount)s points", size), { amount: digits });
}
