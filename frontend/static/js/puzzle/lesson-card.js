/** One player's lesson from a game: how much was luck, their costliest move, and a second go at it. */

import { Dice } from "../box/dice.js";
import { Tiles } from "../box/tiles.js";
import { button } from "../lib/controls.js";
import { fill, gettext } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { Sheet } from "../lib/sheet.js";
import { answerTo, Comparison } from "./comparison.js";
import { PuzzleBox } from "./puzzle.js";
import { luckLine } from "./words.js";

/** @import {Answer, Lesson, Puzzle} from "../review/types.js" */

/** @param {{lesson: Lesson}} props */
export function LessonCard({ lesson }) {
  const [trying, setTrying] = useState(false);
  const { mistake: puzzle, round } = lesson;
  const other = puzzle && answerTo(puzzle, puzzle.tempting);
  const onClose = () => setTrying(false);
  const when = round && round > 1 ? fill(gettext("Round %(round)s"), { round }) : "";
  return h(
    "section",
    { class: "card lesson stack", "aria-label": gettext("Your game") },
    h("p", { class: "luck" }, luckLine(lesson)),
    puzzle &&
      other && [
        h(
          "header",
          null,
          h("h2", null, gettext("Your costliest move")),
          h("small", { class: "muted" }, when),
        ),
        h(
          "div",
          { class: "faced" },
          h(Tiles, { count: puzzle.rules.tiles, open: puzzle.open }),
          h(Dice, { dice: puzzle.roll }),
        ),
        h(Comparison, { puzzle, best: puzzle.answers[0], other, label: gettext("You played"), brief: true }),
        button(gettext("Try it again"), () => setTrying(true)),
        trying && h(Sheet, { title: gettext("Try it again"), onClose }, h(Retry, { puzzle, onClose })),
      ],
  );
}

/** @param {{puzzle: Puzzle, onClose: () => void}} props */
function Retry({ puzzle, onClose }) {
  const [answer, onAnswer] = useState(/** @type {Answer | undefined} */ (undefined));
  const [goes, setGoes] = useState(0);
  function again() {
    onAnswer(undefined);
    setGoes(goes + 1);
  }
  return h(
    PuzzleBox,
    { key: goes, puzzle, answer, onAnswer, tempting: gettext("You played") },
    answer?.grade === "best"
      ? button(gettext("Done"), onClose, "primary")
      : button(gettext("Have another go"), again, "primary"),
  );
}
