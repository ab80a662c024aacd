/** What a payment, an award, a correction or a reopening would do, in words. */

import { paragraph } from "../lib/elements.js";
import { fill, gettext, list, ngettext } from "../lib/i18n.js";
import { money } from "../lib/money.js";
import { h } from "../lib/preact.js";
import { useParties } from "../money/parts.js";

/**
 * @import {Book} from "./main.js"
 * @import {Party} from "../money/parts.js"
 * @import {Unit} from "../lib/money.js"
 * @typedef {{changes: Record<string, number>, balances: Record<string, number>}} Preview
 */

const HOUSE = "house";

/**
 * How much a party's balance would change. The computers' seats, which are not among the parties, are the House.
 * @type {(preview: Preview, parties: Party[], ref: string) => number}
 */
export function changeOf({ changes }, parties, ref) {
  if (ref !== HOUSE) return changes[ref] ?? 0;
  const computers = Object.keys(changes).filter((id) => !parties.some((party) => party.ref === id));
  return computers.reduce((sum, id) => sum + changes[id], 0);
}

/** @param {{book: Book, preview: Preview, parties: Party[], read?: number}} props `read` is the amount typed. */
export function Outcome({ book: { unit }, preview, parties, read }) {
  if (!parties.length) return null;
  const lines = parties.flatMap(({ ref, name, balance: now }) => {
    const change = changeOf(preview, parties, ref);
    if (!change) return [];
    const balance = ref === HOUSE ? now + change : preview.balances[ref];
    const present = h("small", null, owingNow(balance - change, unit));
    return h("li", null, h("strong", null, wouldOwe(name, balance, unit)), " ", present);
  });
  return [
    read !== undefined && paragraph(fill(gettext("Read as %(amount)s."), { amount: money(read, unit) })),
    lines.length ? h("ul", null, lines) : paragraph(gettext("No balance changes.")),
  ];
}

/** @param {{book: Book, preview: Preview, closed?: {name: string, champions: string[]} | null}} props */
export function Reopening({ book, preview, closed }) {
  const parties = useParties(book);
  const warning =
    closed &&
    fill(
      ngettext(
        "This game counts for %(season)s, which is closed. Mending it can change that season’s champion, who is %(names)s.",
        "This game counts for %(season)s, which is closed. Mending it can change that season’s champions, who are %(names)s.",
        closed.champions.length,
      ),
      { season: closed.name, names: list(closed.champions) },
    );
  return [paragraph(warning ?? ""), h(Outcome, { book, preview, parties })];
}

/** @type {(name: string, balance: number, unit: Unit) => string} */
function wouldOwe(name, balance, unit) {
  const values = { name, amount: money(Math.abs(balance), unit) };
  if (balance < 0) return fill(gettext("%(name)s would owe %(amount)s"), values);
  if (balance > 0) return fill(gettext("%(name)s would be owed %(amount)s"), values);
  return fill(gettext("%(name)s would be all square"), values);
}

/** @type {(balance: number, unit: Unit) => string} */
function owingNow(balance, unit) {
  if (!balance) return gettext("All square at present");
  const words =
    balance < 0 ? gettext("Owes %(amount)s at present") : gettext("Is owed %(amount)s at present");
  return fill(words, { amount: money(Math.abs(balance), unit) });
}
