/** How a round came out. */

import { link } from "../lib/controls.js";
import { paragraph } from "../lib/elements.js";
import { fill, gettext } from "../lib/i18n.js";
import { money } from "../lib/money.js";
import { h } from "../lib/preact.js";
import { isOneRound } from "../rules/formats.js";
import { endingLine, exitLine, nameOf, roundLine } from "../table/story.js";
import { address } from "./context.js";
import { Lazy } from "./lazy.js";

/** @typedef {{state: import("../lib/types.js").State, you: string[]}} Props */

export const WINNERS_PAID = 3;

export const loadOutcome = () => import("./outcome.js").then((module) => module.Outcome);

/** @param {{table: import("./context.js").Table, present: Props["state"]}} props */
export const Outcome = (props) => h(Lazy, { load: loadOutcome, props });

/**
 * What the latest round cost or paid its winners, and the players on this phone.
 * @param {Props} props
 */
function RoundPaid({ state, you }) {
  const round = state.last_round;
  if (!round) return null;
  const named = [...round.winners.slice(0, WINNERS_PAID), ...you];
  const seats = round.seats.filter((id) => round.net[id] && named.includes(id));
  return [
    h(Amounts, { state, of: "round", label: gettext("This round:"), net: round.net, seats }),
    paragraph(carriedLine(state)),
  ];
}

/** @param {Props["state"]} state */
export function carriedLine({ last_round: round, settings }) {
  const amount = round?.carried && money(round.carried, settings.stakes);
  return amount ? fill(gettext("%(amount)s stays in the pool"), { amount }) : "";
}

/**
 * What some seats won or lost, after a label that says over what.
 * @param {{state: Props["state"], of: string, label: string, net: Record<string, number>, seats: string[]}} props
 */
export function Amounts({ state, of, label, net, seats }) {
  const amount = (/** @type {string} */ id) => [
    " ",
    h(
      "span",
      { "data-player": id },
      h("bdi", null, nameOf(state, id)),
      " ",
      h("span", { class: "amount" }, money(net[id] ?? 0, state.settings.stakes, { signed: true })),
    ),
  ];
  return seats.length ? h("p", { class: "paid", "data-of": of }, label, seats.map(amount)) : null;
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
    h(RoundPaid, { state, you }),
  );
}

/**
 * A game of one round with no stakes has nothing on its sheet that the scoreboard lacks.
 * @param {Props["state"]} state
 */
export const sheetLink = (state) =>
  (state.offers.staked || (state.offers.scored && !isOneRound(state.settings))) &&
  link(gettext("Score sheet"), address(state, `book/games/${state.game?.number}`));
