/** The box as it stood at one step, and the controls for moving through the game. */

import { Box } from "../box/box.js";
import { Dice } from "../box/dice.js";
import { button } from "../lib/controls.js";
import { fill, gettext } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { costWords, moveWords, stepMarks, stepWords } from "./words.js";

/** @param {import("./types.js").StepProps} props */
export function Replay({ record, review, at, onStep }) {
  const { steps } = review;
  const step = steps[at];
  const last = steps.length - 1;
  const turnStarts = steps.flatMap(({ player }, index) => {
    const before = steps[index - 1];
    return !before || before.kind === "turn_ended" || before.player !== player ? [index] : [];
  });
  const place = fill(gettext("Round %(round)s · step %(step)s of %(steps)s"), {
    round: step.round,
    step: at + 1,
    steps: steps.length,
  });

  /** @type {(label: string, sign: string, to: number) => import("preact").ComponentChild} */
  const jump = (label, sign, to) =>
    button(sign, to === at ? null : () => onStep(to), "grow", { title: label, "aria-label": label });

  return h(
    "div",
    { class: "replay stack" },
    h("h2", null, gettext("Move by move")),
    h(
      Box,
      { count: record.settings.rules.tiles, open: step.open },
      h(Dice, { dice: step.roll, spent: step.kind === "shut" }),
    ),
    h(
      "div",
      { class: "row replay-buttons" },
      jump(gettext("Previous turn"), "«", turnStarts.filter((start) => start < at).pop() ?? 0),
      jump(gettext("Previous step"), "‹", Math.max(at - 1, 0)),
      jump(gettext("Next step"), "›", Math.min(at + 1, last)),
      jump(gettext("Next turn"), "»", turnStarts.find((start) => start > at) ?? last),
    ),
    h("input", {
      type: "range",
      min: 0,
      max: last,
      value: at,
      "aria-label": gettext("Step"),
      "aria-valuetext": place,
      onInput: (event) => onStep(event.currentTarget.valueAsNumber),
    }),
    h(
      "div",
      { class: "replay-caption", role: "status" },
      h("small", { class: "muted" }, place),
      h("p", null, stepWords(record, step), " ", h(Marks, { step })),
      step.mistake &&
        h(
          "p",
          { class: "bad" },
          fill(gettext("Best was %(move)s."), { move: moveWords(step.mistake.best) }),
          ` ${costWords(record, review, step.mistake)}.`,
        ),
    ),
  );
}

/** @param {{step: import("./types.js").Step}} props */
export function Marks({ step }) {
  return stepMarks(step).map((mark) => h("span", { class: "review-mark" }, mark));
}
