import { FIGURES, fill, isolate, ngettext } from "./i18n.js";

/** @typedef {{unit: string, decimals: number}} Unit */

/**
 * An amount of the smallest unit, as people write it: "£0.50", "3 points", "2 beers".
 * @param {number} amount
 * @param {Unit} stakes
 * @param {{signed?: boolean, bare?: boolean, finer?: number}} [options] `bare` leaves out a unit that is a word.
 *   `finer` adds decimal places, for an average.
 */
export function money(amount, { unit, decimals }, { signed = false, bare = false, finer = 0 } = {}) {
  const places = decimals + finer;
  const value = Math.round(amount * 10 ** finer) / 10 ** places || 0; // Never −0.
  const symbol = /\p{Sc}$/u.test(unit);
  // The locale places the sign and the symbol ("−£1", but "−1 £"), so format with a placeholder currency.
  const text = new Intl.NumberFormat(FIGURES, {
    style: symbol ? "currency" : "decimal",
    currency: "EUR",
    signDisplay: signed ? "exceptZero" : "auto",
    minimumFractionDigits: places,
    maximumFractionDigits: places,
  })
    .formatToParts(value)
    .map((part) => (part.type === "currency" ? unit : part.type === "minusSign" ? "−" : part.value))
    .join("");
  if (symbol || bare) return text;
  if (unit !== "points") return `${isolate(text)} ${unit}`;
  return fill(ngettext("%(amount)s point", "%(amount)s points", Math.abs(value)), { amount: text });
}
