/** The review's moves and figures, in words. */

import { FIGURES, fill, gettext, list, ngettext, percent } from "../lib/i18n.js";
import { money } from "../lib/money.js";
import { formatOf } from "../rules/formats.js";
import { shownName } from "../table/story.js";

/** @import {GameRecord, Review, Step} from "./types.js" */

// Anything less would be printed as nought.
const SLIGHT_CHANCE = 0.0005;
const SLIGHT_AMOUNT = 0.005;

/** @type {(record: GameRecord, player: string) => string} */
export const nameIn = (record, player) => shownName(record.players[player] ?? { name: "", level: null });

/** @type {(value: number, places: number) => string} */
export const fixed = (value, places) =>
  value.toLocaleString(FIGURES, { minimumFractionDigits: places, maximumFractionDigits: places });

/** @param {import("./types.js").Move} move */
export function moveWords({ tiles, dice }) {
  if (tiles) return tiles.join(" + ");
  return dice === 1 ? gettext("one die") : gettext("two dice");
}

/** @type {(record: GameRecord, step: Step) => string} */
export function stepWords(record, step) {
  const name = nameIn(record, step.player);
  const dice = list(step.roll ?? []);
  if (step.kind === "rolled") return fill(gettext("%(name)s rolls %(dice)s."), { name, dice });
  if (step.kind === "undone") return fill(gettext("%(name)s takes that back."), { name });
  if (step.kind === "turn_ended") return endingWords(record, step);
  const tiles = step.move?.tiles ?? [];
  const line = step.open.includes(tiles[0])
    ? gettext("%(name)s opens %(tiles)s.")
    : gettext("%(name)s shuts %(tiles)s.");
  return fill(line, { name, tiles: list(tiles) });
}

/** @type {(record: GameRecord, step: Step) => string} */
function endingWords(record, step) {
  const event = record.events[step.index];
  const reason = event?.type === "turn_ended" ? event.reason : "";
  const values = { name: nameIn(record, step.player), score: step.score ?? 0 };
  if (reason === "shut_box") return fill(gettext("%(name)s shuts the box!"), values);
  if (reason === "reopened") return fill(gettext("%(name)s has opened every tile!"), values);
  if (reason === "left") return fill(gettext("%(name)s leaves the round."), values);
  if (!formatOf(record.settings).tally) return fill(gettext("%(name)s cannot make that roll."), values);
  return fill(gettext("%(name)s cannot make that roll, and scores %(score)s."), values);
}

/** @param {Step} step */
export function stepMarks({ hinted, stand_in, undone }) {
  const marks = [
    hinted && gettext("After a hint"),
    stand_in && gettext("Played by the stand-in"),
    undone && gettext("Taken back"),
  ];
  return marks.filter((mark) => typeof mark === "string");
}

/**
 * What a choice lost. Expert may have been playing for something other than the win, such as the stakes.
 * @type {(record: GameRecord, review: Review, mistake: import("./types.js").Mistake) => string}
 */
export function costWords(record, { measure }, { cost, objective, objective_cost: lost }) {
  if (objective === "stakes") {
    const { stakes } = record.settings;
    // An average can be less than the smallest unit, and must not be printed as nought.
    const finer = lost < 1 || (!stakes.decimals && lost < 10) ? 2 : 0;
    const amount = money(lost, stakes, { finer });
    const slight = lost < SLIGHT_AMOUNT;
    return slight ? gettext("Lost next to nothing") : fill(gettext("Lost %(amount)s on average"), { amount });
  }
  if (objective === "mean" && (measure === "score" || cost < SLIGHT_CHANCE)) {
    if (lost < SLIGHT_AMOUNT) return gettext("Lost next to nothing");
    return fill(gettext("Added %(score)s to the average score"), { score: fixed(lost, 2) });
  }
  if (cost < SLIGHT_CHANCE) return gettext("Lost next to nothing");
  const values = { chance: percent(cost, 1) };
  if (measure === "boxes") return fill(gettext("Took %(chance)s off the chance of a shut box"), values);
  return fill(gettext("Took %(chance)s off the chance of winning"), values);
}

/** @type {(review: Review, round: number) => string} */
export function chanceTitle({ measure }, round) {
  if (measure === "game") return gettext("Chance of winning the game");
  if (measure === "rounds") return fill(gettext("Chance of winning round %(round)s"), { round });
  return fill(gettext("Chance of a shut box in round %(round)s"), { round });
}

/** @param {import("./types.js").Account} account */
export function choiceWords({ decisions, mistakes, hints }) {
  const values = { best: decisions - mistakes, count: decisions, hints };
  const made = decisions
    ? ngettext(
        "Best move in %(best)s of %(count)s choice",
        "Best move in %(best)s of %(count)s choices",
        decisions,
      )
    : gettext("No choices to make");
  const helped = hints ? [ngettext("%(hints)s hint", "%(hints)s hints", hints)] : [];
  return [made, ...helped].map((part) => fill(part, values)).join(" · ");
}
