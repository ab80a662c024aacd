/** The one box of a table that takes turns, with a word on the baize when a turn ends. */

import { Box } from "../box/box.js";
import { Dice } from "../box/dice.js";
import { fill, gettext, list } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { nameOf, noWayLine } from "../table/story.js";
import { lettered } from "./words.js";

/** @import {Shown} from "./words.js" */

/** @param {Shown} props */
export function Stage({ view, state }) {
  const { turn, game, settings } = state;
  const { tiles, start } = settings.rules;
  const whole = start ?? Array.from({ length: tiles }, (_, index) => index + 1);
  const final = view.ending || game?.early ? null : view.final;
  const dice = final ? final.dice : view.dice;
  const toPay = turn?.roll && !view.tumbling && !view.ending && !final ? turn : null;
  // The total's space is reserved while the dice roll, so that they do not shift as they land.
  const needs = list(toPay?.needs ?? [], "disjunction");
  const total = h("p", { class: "tv-total", style: lettered(needs) }, toPay && needs);
  return h(
    "div",
    { class: "tv-main tv-box" },
    h(
      Box,
      { count: tiles, open: (view.ending ?? final ?? turn)?.open ?? whole, payable: toPay?.ways.flat() },
      h(Dice, { dice, tumbling: view.tumbling, spent: !toPay && !view.ending && !final }),
      dice && !view.ending && !final ? total : call(words({ view, state })),
    ),
  );
}

/** @param {string[]} words */
const call = ([line, detail]) =>
  line && h("p", { class: "tv-call", style: lettered(line) }, line, detail && h("small", null, detail));

/** @type {(shown: Shown) => string[]} */
function words({ view, state }) {
  const { game, turn, settings } = state;
  if (view.ending) return endingWords(view.ending, view.dice, state);
  if (game?.early) return [gettext("No winner this time")];
  if (view.final) return finalWords(state, view.final);
  if (!turn) return game?.over ? [] : [gettext("Are the scores right?")];
  return [settings.real_dice ? gettext("Playing on the wooden box") : gettext("Roll the dice")];
}

/**
 * The last turn of a round, whose player the headline no longer names.
 * @type {(state: Shown["state"], final: import("../table/store.js").FinalBox) => string[]}
 */
export function finalWords(state, final) {
  const ending =
    final.ending ?? (final.open.length ? null : /** @type {const} */ ({ reason: "shut_box", score: 0 }));
  const why = ending ? endingWords(ending, final.dice, state) : [];
  return [fill(gettext("%(name)s’s box"), { name: nameOf(state, final.player) }), why[1] ?? why[0]];
}

/**
 * @param {Pick<import("../lib/types.js").TurnEnded, "reason" | "score">} ending
 * @param {number[] | null} dice
 * @param {Shown["state"]} state
 */
function endingWords({ reason, score }, dice, state) {
  if (reason === "shut_box") return [gettext("Shut the box!")];
  if (reason === "reopened") return [gettext("Every tile is open!")];
  const outcome = state.offers.scored ? fill(gettext("Scores %(score)s"), { score }) : gettext("Turn over");
  if (reason === "left") return [outcome, gettext("Left the round.")];
  if (!dice || reason !== "no_way") return [outcome];
  return [outcome, noWayLine(state, dice)];
}
