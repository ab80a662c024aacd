/** A move beside the best one: what each is worth, which rolls it keeps payable, and why the best is better. */

import { fill, gettext, list, pgettext } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { moveWords } from "../review/words.js";
import { reasons, worthLine } from "./words.js";

/** @import {Answer, Move, Puzzle} from "../review/types.js" */

const TOTALS = { 1: [1, 2, 3, 4, 5, 6], 2: [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12] };

/** @type {(puzzle: Puzzle, move: Move) => Answer | undefined} */
export const answerTo = ({ answers }, { tiles, dice }) =>
  answers.find(({ move }) => move.dice === dice && String(move.tiles) === String(tiles));

/** @param {Answer["outlook"]} outlook */
function payableRolls({ payable, dice }) {
  if (!payable) return null;
  const label = payable.length
    ? fill(gettext("Safe next rolls: %(rolls)s"), { rolls: list(payable) })
    : gettext("No next roll is safe");
  return [
    h(
      "small",
      { "aria-hidden": true },
      dice === 1 ? gettext("Safe rolls with one die") : gettext("Safe next rolls"),
    ),
    h(
      "span",
      { class: "payable-rolls", role: "img", "aria-label": label },
      TOTALS[dice === 1 ? 1 : 2].map((total) => h(payable.includes(total) ? "b" : "s", null, total)),
    ),
  ];
}

/** @param {{puzzle: Puzzle, best: Answer, other: Answer, label: string, brief?: boolean}} props */
export function Comparison({ puzzle, best, other, label, brief }) {
  /** @type {(look: string, heading: string, answer: Answer) => import("preact").ComponentChild} */
  const side = (look, heading, answer) =>
    h(
      "div",
      { class: look },
      h("small", null, heading),
      " ",
      h("strong", null, h("bdi", null, moveWords(answer.move))),
      " ",
      h("span", null, worthLine(puzzle, answer)),
      !brief && payableRolls(answer.outlook),
    );
  return [
    h(
      "div",
      { class: "comparison" },
      side("move-other", label, other),
      side("move-best", pgettext("move", "Best"), best),
    ),
    h("p", { class: "reason" }, reasons(puzzle, best, other).join(" ")),
  ];
}
