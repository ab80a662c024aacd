/** A position to play, on a box like the table's. Once it is answered, the grade and the reason follow. */

import { Box } from "../box/box.js";
import { Dice } from "../box/dice.js";
import { button } from "../lib/controls.js";
import { fill, gettext } from "../lib/i18n.js";
import { h, useEffect, useRef, useState } from "../lib/preact.js";
import { moveWords } from "../review/words.js";
import { houseRules } from "../rules/house.js";
import { answerTo, Comparison } from "./comparison.js";
import { aimLines, GRADES } from "./words.js";

/** @import {Answer, Puzzle} from "../review/types.js" */

/**
 * Give it a new `key` for each position. An answer is final, so it is confirmed: there is no undo here.
 * @param {object} props
 * @param {Puzzle} props.puzzle
 * @param {Answer | undefined} props.answer
 * @param {(answer: Answer) => void} props.onAnswer
 * @param {string} props.tempting What to call the tempting move.
 * @param {import("preact").ComponentChildren} [props.children] What to do next, once it is answered.
 */
export function PuzzleBox({ puzzle, answer, onAnswer, tempting, children }) {
  const [picked, setPicked] = useState(/** @type {number[]} */ ([]));
  const { rules, open, roll, answers } = puzzle;
  const ways = answers.flatMap(({ move }) => (move.tiles ? [move.tiles] : []));
  const whole = answerTo(puzzle, { tiles: picked, dice: null });
  const paying = roll && !answer;

  /** Picking a tile that cannot combine with those already picked starts a new selection. */
  function pick(/** @type {number} */ tile) {
    const more = [...picked, tile].sort((a, b) => a - b);
    if (picked.includes(tile)) setPicked(picked.filter((other) => other !== tile));
    else setPicked(ways.some((way) => more.every((each) => way.includes(each))) ? more : [tile]);
  }
  const confirm = whole
    ? fill(gettext("Play %(move)s"), { move: moveWords(whole.move) })
    : gettext("Tap the tiles");
  const throws = [1, 2].map((dice) =>
    button(
      dice === 1 ? gettext("One die") : gettext("Two dice"),
      () => {
        const thrown = answerTo(puzzle, { tiles: null, dice });
        if (thrown) onAnswer(thrown);
      },
      "big grow",
    ),
  );
  const tiles = paying
    ? { payable: ways.flat(), picked, onPick: pick }
    : { picked: answer?.move.tiles ?? [] };
  return h(
    "div",
    { class: `puzzle stack${answer ? " answered" : ""}` },
    h("p", { class: "aim" }, aimLines(puzzle).join(" ")),
    h(
      Box,
      { count: rules.tiles, open, ...tiles },
      roll ? h(Dice, { dice: roll }) : h("p", null, gettext("One die or two?")),
    ),
    paying &&
      button(confirm, whole ? () => onAnswer(whole) : null, "primary big", { "data-action": "answer" }),
    !roll && !answer && h("div", { class: "row" }, throws),
    !answer && h(Terms, { rules }),
    answer && h(Verdict, { puzzle, answer, tempting }, children),
  );
}

/** @param {{rules: Puzzle["rules"]}} props */
function Terms({ rules }) {
  const lines = houseRules(rules)
    .map((rule) => rule.words(rule.value)[1])
    .filter(Boolean);
  return h("p", { class: "muted terms" }, lines.join(" "));
}

/** @param {{puzzle: Puzzle, answer: Answer, tempting: string, children?: import("preact").ComponentChildren}} props */
function Verdict({ puzzle, answer, tempting, children }) {
  const grade = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => grade.current?.focus(), []);
  const right = answer.grade === "best";
  const [best, other] = right ? [answer, answerTo(puzzle, puzzle.tempting)] : [puzzle.answers[0], answer];
  return [
    h("p", { class: "grade", "data-grade": answer.grade, ref: grade, tabIndex: -1 }, GRADES[answer.grade]),
    other && h(Comparison, { puzzle, best, other, label: right ? tempting : gettext("Your move") }),
    children,
  ];
}
