/** A position, its answers and the reason for the best one, in words. */

import { fill, gettext, list, ngettext, percent } from "../lib/i18n.js";
import { money } from "../lib/money.js";
import { fixed } from "../review/words.js";

/** @import {Answer, Lesson, Puzzle} from "../review/types.js" */

// Any less of a difference would not show in whole percentages.
const NOTICEABLE = 0.01;

export const GRADES = {
  best: gettext("That is the best move."),
  close: gettext("Close, but there is a better move."),
  costly: gettext("That one costs you."),
};

/** @param {Lesson} lesson */
export function luckLine({ luck, cost, choices, mistake }) {
  if (!choices) return gettext("You had no choices to make, so it was all luck.");
  if (!mistake) {
    return luck < 0
      ? gettext("You made no mistakes: what went against you was all bad luck.")
      : gettext("You made no mistakes, and luck did the rest.");
  }
  if (!luck && !cost) return ""; // No round was finished.
  if (luck >= cost) return gettext("Luck was on your side, and more than made up for your mistakes.");
  if (luck >= 0) return gettext("Luck was on your side, but your choices gave away more than it brought.");
  const share = -luck / (cost - luck);
  if (share > 0.95) return gettext("Nearly all that went against you was bad luck.");
  const line = gettext(
    "About %(share)s of what went against you was bad luck, and the rest was your choices.",
  );
  return fill(line, { share: percent(Math.max(Math.round(share * 20), 1) / 20) });
}

/** @param {Puzzle} puzzle */
function goalLine({ aim: { objective, to_beat: score = null, reopening } }) {
  if (reopening) return gettext("This is a tug, and you are opening the tiles.");
  if (objective === "shut" || score === 0) return gettext("Play to shut the box.");
  if (objective === "mean") return gettext("Play for the lowest score.");
  if (objective === "game") return gettext("Play to win the game.");
  if (score === null) return gettext("Play to win the round.");
  return fill(gettext("Play to score less than %(score)s."), { score });
}

/**
 * What is played for, and all else that the best move depends on.
 * @param {Puzzle} puzzle
 */
export function aimLines(puzzle) {
  const { totals, others_to_play: count, objective } = puzzle.aim;
  const contested = objective !== "mean";
  const others = ngettext(
    "%(count)s player has still to finish.",
    "%(count)s players have still to finish.",
    count,
  );
  return [
    goalLine(puzzle),
    contested &&
      totals &&
      fill(gettext("Your total is %(own)s, and the best of the rest is %(other)s."), {
        own: Number(totals[0]),
        other: Number(totals[1]),
      }),
    contested && count > 0 && fill(others, { count }),
  ].filter((line) => typeof line === "string");
}

/**
 * Enough decimal places that two slim chances do not both read 0.00%.
 * @param {number} chance
 */
function placesFor(chance) {
  if (chance <= 0 || chance >= NOTICEABLE) return 1;
  return chance >= 0.0001 ? 2 : Math.min(6, -1 - Math.floor(Math.log10(chance)));
}

/** @type {(puzzle: Puzzle, answer: Answer) => string} */
export function worthLine({ aim: { objective, unit, decimals }, answers }, { value }) {
  if (objective === "mean") return fill(gettext("Average score %(score)s"), { score: fixed(value, 2) });
  if (objective === "stakes") {
    // Two moves can differ by less than the smallest unit of money, and must not be shown as equal.
    const alike = answers.some((each) => each.grade !== "best" && answers[0].value - each.value < 1);
    const amount = money(value, { unit, decimals }, { signed: true, finer: alike ? 2 : 0 });
    return fill(gettext("%(amount)s on average"), { amount });
  }
  const chance = percent(value, placesFor(value));
  if (objective === "shut") return fill(gettext("%(chance)s chance to shut the box"), { chance });
  return fill(gettext("%(chance)s chance to win"), { chance });
}

/**
 * The simplest reasons why the best move beats the other.
 * @type {(puzzle: Puzzle, best: Answer, other: Answer) => string[]}
 */
export function reasons({ aim }, { outlook: best }, { outlook: other }) {
  /** @type {(figure: "safe" | "safe_twice" | "finish", line: string) => string | false} */
  const ahead = (figure, line) =>
    best[figure] - other[figure] >= NOTICEABLE &&
    fill(line, { best: percent(best[figure]), other: percent(other[figure]) });
  const safer = ahead(
    "safe",
    gettext("You get through the next roll %(best)s of the time, instead of %(other)s."),
  );
  const beating = aim.to_beat && !aim.others_to_play;
  const finish =
    (beating || aim.objective !== "mean") &&
    ahead(
      "finish",
      beating
        ? gettext(
            "After the best move, the next roll gets you the win %(best)s of the time, instead of %(other)s.",
          )
        : gettext(
            "After the best move, the next roll clears the tiles %(best)s of the time, instead of %(other)s.",
          ),
    );
  if (safer) {
    const kept = best.payable?.filter((total) => !other.payable?.includes(total)) ?? [];
    const keeps = kept.length
      ? fill(gettext("After the best move you can still make %(rolls)s."), {
          rolls: list(kept, "disjunction"),
        })
      : gettext("The best move is safer.");
    return [keeps, safer];
  }
  return [
    finish ||
      ahead(
        "safe_twice",
        gettext(
          "After the best move, you get through the next two rolls %(best)s of the time, instead of %(other)s.",
        ),
      ) ||
      (best.score < other.score &&
        aim.objective !== "shut" &&
        fill(gettext("The best move leaves a lower score: %(best)s, instead of %(other)s."), {
          best: best.score,
          other: other.score,
        })) ||
      tilesReason(best.tiles, other.tiles),
  ];
}

/**
 * Where the next rolls do not tell two moves apart, the tiles that they leave do.
 * @type {(left: number[], otherwise: number[]) => string}
 */
function tilesReason(left, otherwise) {
  const gone = otherwise.filter((tile) => !left.includes(tile));
  const kept = left.filter((tile) => !otherwise.includes(tile));
  if (gone.length && Math.max(...gone) > Math.max(...kept)) {
    const line = gettext(
      "The best move gets rid of the %(tile)s. High tiles are the hardest to pay with later.",
    );
    return fill(line, { tile: Math.max(...gone) });
  }
  if (kept.length && Math.min(...kept) < Math.min(...gone)) {
    const line = gettext("The best move keeps the %(tile)s. Low tiles help to pay the most rolls.");
    return fill(line, { tile: Math.min(...kept) });
  }
  if (left.length < otherwise.length)
    return gettext("The best move leaves fewer tiles, so you need fewer rolls.");
  if (!kept.length)
    return gettext("That many dice give totals that suit these tiles better later in the turn.");
  const line = gettext("The best move keeps %(kept)s, which go better with your other tiles than %(gone)s.");
  return fill(line, { kept: list(kept), gone: list(gone) });
}
