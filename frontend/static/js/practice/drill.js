/** This phone's past mistakes, the latest first. Each comes back until it is answered rightly. */

import { button } from "../lib/controls.js";
import { fill, gettext, ngettext } from "../lib/i18n.js";
import { h, useEffect, useRef, useState } from "../lib/preact.js";
import { useAnswer } from "../lib/use-answer.js";
import { PuzzleBox } from "../puzzle/puzzle.js";
import { master, mastered } from "./progress.js";

/** @import {Answer, Puzzle} from "../review/types.js" */

const ASK_AGAIN_MS = 2000;
const MOST_WAITS = 30;

export function Drill() {
  const [answer, standIn, ask] = useAnswer("/practice/mistakes", gettext("Looking through your games…"));
  /** @type {import("../../../schemas").Drill | undefined} */
  const drill = answer;
  const all = Object.entries(drill?.mistakes ?? {});
  const waiting = drill?.games_to_review && all.every(([name]) => mastered().includes(name));
  const [started, setStarted] = useState(false);
  const waits = useRef(0);
  useEffect(() => {
    if (!drill) return;
    if (!waiting || waits.current++ >= MOST_WAITS) return setStarted(true);
    const timer = setTimeout(ask, ASK_AGAIN_MS);
    return () => clearTimeout(timer);
  }, [drill]);
  if (!started) return standIn;
  if (all.length) return h(Queue, { all });
  return h(
    "p",
    { class: "card" },
    gettext(
      "Nothing to drill yet. The costliest move from each game that you play on this phone will wait for you here.",
    ),
  );
}

/** @param {{all: [string, Puzzle][]}} props */
function Queue({ all }) {
  const [queue, setQueue] = useState(() => all.filter(([name]) => !mastered().includes(name)));
  const [answer, setAnswer] = useState(/** @type {Answer | undefined} */ (undefined));
  const [goes, setGoes] = useState(0);
  if (!queue.length) {
    return h(
      "div",
      { class: "card stack" },
      h("p", null, gettext("You have put all your past mistakes right.")),
      button(gettext("Go through them again"), () => setQueue(all)),
    );
  }
  const [first, ...rest] = queue;
  const [name, puzzle] = first;
  /** @param {Answer} given */
  function onAnswer(given) {
    if (given.grade === "best") master(name);
    setAnswer(given);
  }
  function next() {
    setQueue(answer?.grade === "best" ? rest : [...rest, first]);
    setAnswer(undefined);
    setGoes(goes + 1);
    scrollTo(0, 0);
  }
  const count = queue.length;
  const left = ngettext("%(count)s mistake to put right", "%(count)s mistakes to put right", count);
  return [
    h("h2", null, fill(left, { count })),
    h(
      PuzzleBox,
      { key: goes, puzzle, answer, onAnswer, tempting: gettext("You played") },
      button(gettext("Carry on"), next, "primary", { "data-action": "next" }),
    ),
  ];
}
