/** The day's positions, one after another, and then the result. */

import { button, useShare } from "../lib/controls.js";
import { DATES, fill, gettext, ngettext } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { answerTo } from "../puzzle/comparison.js";
import { PuzzleBox } from "../puzzle/puzzle.js";
import { GRADES } from "../puzzle/words.js";
import { answered, daysBetween, progressOn, today } from "./progress.js";

/** @import {Answer} from "../review/types.js" */

const SQUARES = { best: "🟩", close: "🟨", costly: "🟥" };
const SIGNS = { best: "✓", close: "≈", costly: "✗" };

/** @param {number} days */
const streakLine = (days) => fill(ngettext("Streak: %(days)s day", "Streak: %(days)s days", days), { days });

/** @param {{practice: import("../../../schemas").Practice, url: string, onToday: () => void}} props */
export function Daily({ practice: { day, positions }, url, onToday }) {
  const [progress, setProgress] = useState(() => progressOn(day));
  const [at, setAt] = useState(progress.moves.length);
  const count = positions.length;
  // A move can fit no answer if the server has been set up afresh today.
  const answers = progress.moves.map(
    (move, index) => answerTo(positions[index], move) ?? positions[index].answers.slice(-1)[0],
  );
  /** @param {number} index */
  function go(index) {
    setAt(index);
    scrollTo(0, 0);
  }
  if (at >= count) return h(Result, { day, answers, progress, url, go, onToday });

  const onAnswer = (/** @type {Answer} */ { move }) => setProgress(answered(progress, at, move, count));
  const next = answers.length === count ? gettext("See your result") : gettext("Next position");
  return [
    h(
      "div",
      { class: "row" },
      h(
        "h2",
        { class: "grow" },
        fill(gettext("Position %(number)s of %(count)s"), { number: at + 1, count }),
      ),
      progress.streak > 0 && h("span", { class: "streak" }, streakLine(progress.streak)),
    ),
    h(
      PuzzleBox,
      {
        key: at,
        puzzle: positions[at],
        answer: answers[at],
        onAnswer,
        tempting: gettext("The obvious move"),
      },
      button(next, () => go(answers.length), "primary", { "data-action": "next" }),
    ),
  ];
}

/**
 * @param {{day: string, answers: Answer[], progress: import("./progress.js").Progress, url: string,
 *   go: (index: number) => void, onToday: () => void}} props
 */
function Result({ day, answers, progress: { streak, longest }, url, go, onToday }) {
  const date = new Date(day).toLocaleDateString(DATES, { dateStyle: "long", timeZone: "UTC" });
  const score = fill(gettext("Best moves: %(best)s of %(count)s"), {
    best: answers.filter(({ grade }) => grade === "best").length,
    count: answers.length,
  });
  const squares = answers.map(({ grade }) => SQUARES[grade]).join("");
  const text = [
    fill(gettext("Shutbox practice, %(date)s"), { date }),
    squares,
    score,
    streakLine(streak),
    url,
  ];
  const marks = answers.map(({ grade }, index) =>
    button(SIGNS[grade], () => go(index), "grade", {
      "data-grade": grade,
      "aria-label": fill(gettext("Position %(number)s: %(grade)s"), {
        number: index + 1,
        grade: GRADES[grade],
      }),
    }),
  );
  const record = ngettext(
    "Your longest streak is %(days)s day.",
    "Your longest streak is %(days)s days.",
    longest,
  );
  return h(
    "section",
    { class: "card day-result stack" },
    h("h2", null, score),
    h("div", { class: "marks" }, marks),
    h("p", { class: "muted" }, gettext("Tap one to look at it again.")),
    h("p", { class: "streak" }, streakLine(streak)),
    longest > streak && h("p", null, fill(record, { days: longest })),
    daysBetween(day, today()) === 1
      ? button(gettext("Today’s practice"), onToday)
      : h("p", null, gettext("There are new positions tomorrow.")),
    h(Share, { text: text.join("\n") }),
  );
}

/** @param {{text: string}} props */
function Share({ text }) {
  const { share, shown, news } = useShare(gettext("Result copied."), gettext("Copy the selected text."));
  return [
    button(
      "share" in navigator ? gettext("Share your result") : gettext("Copy your result"),
      () => share({ text }),
      "primary",
    ),
    h("p", { class: "shared", ref: shown }, text),
    h("p", { role: "status" }, news),
  ];
}
