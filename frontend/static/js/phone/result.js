/** How a round came out, and how a game did. */

import { paragraph } from "../lib/elements.js";
import { fill, gettext } from "../lib/i18n.js";
import { money } from "../lib/money.js";
import { h } from "../lib/preact.js";
import { endingLine, exitLine, nameOf, roundLine } from "../table/story.js";
import { Lazy } from "./lazy.js";

/** @typedef {{state: import("../lib/types.js").State, you: string[]}} Props */

const WINNERS_PAID = 3;

export const loadOutcome = () => import("./outcome.js").then((module) => module.Outcome);

/** @param {{table: import("./context.js").Table}} props */
export const Outcome = (props) => h(Lazy, { load: loadOutcome, props });

/**
 * What the latest round cost or paid its winners, and the players on this phone.
 * @param {Props} props
 */
export function Paid({ state, you }) {
  const round = state.last_round;
  if (!round) return null;
  const { stakes } = state.settings;
  const named = [...round.winners.slice(0, WINNERS_PAID), ...you];
  const paid = round.seats.filter((id) => round.net[id] && named.includes(id));
  const payment = (/** @type {string} */ id) =>
    h(
      "span",
      null,
      h("bdi", null, nameOf(state, id)),
      " ",
      h("span", { class: "amount" }, money(round.net[id], stakes, { signed: true })),
    );
  const parts = paid.map(payment);
  if (round.carried && !state.game?.over) {
    const amount = money(round.carried, stakes);
    parts.push(h("span", null, fill(gettext("%(amount)s stays in the pool"), { amount })));
  }
  return parts.length
    ? h(
        "p",
        { class: "paid" },
        parts.map((part) => [part, " "]),
      )
    : null;
}

/**
 * At a real box people look at their phones now and then, so a result stays until the next score.
 * @param {Pick<import("./context.js").Table, "state" | "view">} table
 */
export const resultStands = ({ state: { round, last_round: last }, view }) =>
  view.result || (last !== null && !Object.keys(round?.scores ?? {}).length);

/** @param {Props} props */
function whatNext({ state, you }) {
  const { round, last_round: last } = state;
  if (round?.tie_break && !last?.tie_break) return gettext("A draw, so there is a tie-break.");
  const through = last?.out.length && you.length === 1 && round?.seats.includes(you[0]);
  return through ? gettext("You are still in!") : "";
}

/** @param {Props & {final?: import("../table/store.js").FinalBox | null}} props */
export function RoundResult({ state, you, final }) {
  return h(
    "div",
    { class: "result" },
    paragraph(final?.ending?.reason === "no_way" ? endingLine(state, final.ending, final.dice) : ""),
    paragraph(state.offers.scored ? roundLine(state) : "", "caption"),
    paragraph(exitLine(state), "exits"),
    paragraph(whatNext({ state, you }), "good"),
    h(Paid, { state, you }),
  );
}
