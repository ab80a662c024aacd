/** The box and its dice, with a word on the baize when a turn or a round ends. */

import { Box } from "../box/box.js";
import { Dice } from "../box/dice.js";
import { fill, gettext } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { formatOf } from "../rules/formats.js";
import { sum } from "../table/story.js";
import { Reactions } from "./moments.js";
import { lettered, roundResult } from "./words.js";

/** @param {import("./words.js").Live} props */
export function Stage({ store, view, state }) {
  const { turn, settings } = state;
  const { tiles, start } = settings.rules;
  const whole = start ?? Array.from({ length: tiles }, (_, index) => index + 1);
  const toPay = turn?.roll && !view.tumbling && !view.ending;
  return h(
    "div",
    { class: "tv-box" },
    h(
      Box,
      {
        count: tiles,
        open: view.ending?.open ?? turn?.open ?? whole,
        payable: toPay ? turn.ways.flat() : undefined,
      },
      won(state) && h("span", { class: "tv-cup", "aria-hidden": true }, "🏆"),
      h(Dice, { dice: view.dice, tumbling: view.tumbling, spent: !toPay && !view.ending }),
      view.dice && !view.ending ? total({ view, state }, Boolean(toPay)) : call(...words({ view, state })),
    ),
    h(Reactions, { store, state }),
  );
}

/** @param {import("../lib/types.js").State} state */
const won = ({ game }) => Boolean(game?.over && game.winners.length && Object.keys(game.totals).length > 1);

/**
 * Its place is kept while the dice roll, so that they land where they will lie.
 * @type {(shown: import("./words.js").Shown, toPay: boolean) => import("preact").ComponentChild}
 */
function total({ view, state }, toPay) {
  if (state.settings.rules.pay === "jackpot") return null;
  return h("p", { class: "tv-total" }, toPay && sum(view.dice ?? []));
}

/** @type {(line: string, detail: string) => import("preact").ComponentChild} */
const call = (line, detail) =>
  line && h("p", { class: "tv-call", style: lettered(line) }, line, detail && h("small", null, detail));

/** @type {(shown: import("./words.js").Shown) => [string, string]} */
function words({ view: { ending, result, dice }, state }) {
  const { game, turn, last_round: last, settings } = state;
  if (ending) return endingWords(ending, dice ?? [], settings);
  if (state.game?.over && state.game.early) return [gettext("No winner this time"), ""];
  const why = game && won(state) && formatOf(settings).won?.(game, game.winners[0]);
  if (why && last?.number !== 1) return [why, ""];
  if (last && (result || (!turn && !state.round))) return roundResult(state, last);
  if (!turn) return ["", ""];
  return [settings.real_dice ? gettext("Playing on the wooden box") : gettext("Roll the dice"), ""];
}

/**
 * @param {import("../lib/types.js").TableEvent} ending
 * @param {number[]} dice
 * @param {import("../lib/types.js").Settings} settings
 * @returns {[string, string]}
 */
function endingWords({ reason, score }, dice, { rules, format }) {
  if (reason === "shut_box") return [gettext("Shut the box!"), ""];
  if (reason === "reopened") return [gettext("Every tile is open!"), ""];
  const outcome = format.kind === "tug" ? gettext("Turn over") : fill(gettext("Scores %(score)s"), { score });
  if (reason === "left") return [outcome, gettext("Left the round.")];
  if (rules.pay === "jackpot") return [outcome, gettext("No tile pays that roll.")];
  return [outcome, fill(gettext("No way to make %(total)s."), { total: sum(dice) })];
}
