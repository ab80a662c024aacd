/** What a payment, a correction or a reopening would do, in words. */

import { fill, gettext } from "../lib/i18n.js";
import { money } from "../lib/money.js";

/** @typedef {{changes: Record<string, number>, balances: Record<string, number>}} Preview */

/** @type {(tag: string, ...content: (string | Node)[]) => HTMLElement} */
export function element(tag, ...content) {
  const made = document.createElement(tag);
  made.append(...content);
  return made;
}

/**
 * @param {Record<string, any>} command
 * @param {Preview} preview
 * @param {import("../lib/types.js").State} state
 */
export function outcome(command, preview, state) {
  const { stakes } = state.settings;
  const moves = partiesMoved(preview, state);
  const moved = (/** @type {string} */ id) => moves.find((move) => move.id === id)?.change ?? 0;
  const amount = command.was ? command.was + moved(command.debit) : moved(command.payer ?? command.credit);
  const lines = moves.map(({ name, change, balance }) => {
    const now = owingNow(balance - change, stakes);
    return element("li", element("strong", wouldOwe(name, balance, stakes)), " ", element("small", now));
  });
  const read = fill(gettext("Read as %(amount)s."), { amount: money(amount, stakes) });
  const list = lines.length ? element("ul", ...lines) : element("p", gettext("No balance changes."));
  return { amount, nodes: command.amount ? [element("p", read), list] : [list] };
}

/**
 * The computers' seats are one party, the House.
 * @param {Preview} preview
 * @param {import("../lib/types.js").State} state
 */
function partiesMoved({ changes, balances }, state) {
  const parties = [.../** @type {HTMLDataListElement} */ (document.getElementById("parties")).options];
  const others = Object.keys(changes).filter((id) => !parties.some(({ value }) => value === id));
  const houseChange = others.reduce((sum, id) => sum + changes[id], 0);
  const house = state.players.reduce((sum, { level, balance }) => (level ? sum + balance : sum), houseChange);
  return parties
    .map(({ value: id, text: name }) =>
      id === "house"
        ? { id, name, change: houseChange, balance: house }
        : { id, name, change: changes[id], balance: balances[id] },
    )
    .filter(({ change }) => change);
}

/** @type {(name: string, balance: number, unit: import("../lib/money.js").Unit) => string} */
function wouldOwe(name, balance, unit) {
  const values = { name, amount: money(Math.abs(balance), unit) };
  if (balance < 0) return fill(gettext("%(name)s would owe %(amount)s"), values);
  if (balance > 0) return fill(gettext("%(name)s would be owed %(amount)s"), values);
  return fill(gettext("%(name)s would be all square"), values);
}

/** @type {(balance: number, unit: import("../lib/money.js").Unit) => string} */
function owingNow(balance, unit) {
  if (!balance) return gettext("All square at present");
  const words =
    balance < 0 ? gettext("Owes %(amount)s at present") : gettext("Is owed %(amount)s at present");
  return fill(words, { amount: money(Math.abs(balance), unit) });
}
