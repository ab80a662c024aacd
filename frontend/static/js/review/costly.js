/** Every choice that lost something, costliest first, beside the best one. */

import { button } from "../lib/controls.js";
import { fill, gettext, pgettext } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { Marks } from "./replay.js";
import { costWords, moveWords, nameIn } from "./words.js";

const AT_FIRST = 5;
const THEN = 25;

/** @param {import("./types.js").Mistake} mistake */
const weight = (mistake) => (mistake.objective === "stakes" ? mistake.objective_cost : mistake.cost);

/** @param {Omit<import("./types.js").StepProps, "at">} props */
export function Costly({ record, review, onStep }) {
  const [shown, setShown] = useState(AT_FIRST);
  const [only, setOnly] = useState("");
  const all = review.steps
    .flatMap((step, at) =>
      step.mistake && step.move ? [{ step, at, move: step.move, ...step.mistake }] : [],
    )
    .sort((a, b) => weight(b) - weight(a) || b.objective_cost - a.objective_cost);
  const players = [...new Set(all.map(({ step }) => step.player))];
  const choices = all.filter(({ step }) => !only || step.player === only);

  const items = choices
    .slice(0, shown)
    .map(({ step, at, move, ...mistake }) =>
      h(
        "li",
        { key: at },
        h(
          "button",
          { type: "button", onClick: () => onStep(at) },
          h("span", null, h("bdi", null, nameIn(record, step.player)), " ", h(Marks, { step })),
          h("small", { class: "muted" }, position(step, move)),
          labelled("costly-played", pgettext("move", "Played"), move),
          labelled("costly-best", pgettext("move", "Best"), mistake.best),
          h("small", null, costWords(record, review, mistake)),
        ),
      ),
    );
  const filter = h(
    "select",
    {
      "aria-label": gettext("Whose choices"),
      onChange: (/** @type {Event} */ event) =>
        setOnly(/** @type {HTMLSelectElement} */ (event.target).value),
    },
    h("option", { value: "" }, gettext("Everyone")),
    players.map((player) => h("option", { value: player }, nameIn(record, player))),
  );
  return h(
    "section",
    { class: "card costly stack" },
    h("h2", null, gettext("Costly choices")),
    players.length > 1 && filter,
    all.length
      ? h("ol", { class: "bare" }, items)
      : h("p", null, gettext("None. Nobody could have played any better.")),
    choices.length > shown &&
      button(fill(gettext("Show more (%(count)s left)"), { count: choices.length - shown }), () =>
        setShown(shown + THEN),
      ),
  );
}

/** @type {(look: string, label: string, move: import("./types.js").Move) => import("preact").ComponentChild} */
const labelled = (look, label, move) =>
  h("span", { class: look }, h("small", null, label), " ", moveWords(move));

/**
 * The box and roll that the player faced. A step holds the box as it was afterwards.
 * @type {(step: import("./types.js").Step, move: import("./types.js").Move) => string}
 */
function position({ round, open, roll }, { tiles }) {
  const flipped = tiles ?? [];
  const before = [...open, ...flipped].filter((tile) => open.includes(tile) !== flipped.includes(tile));
  const line = tiles
    ? gettext("Round %(round)s, rolled %(roll)s with %(open)s open")
    : gettext("Round %(round)s, with %(open)s open");
  const standing = before.sort((a, b) => a - b).join(" ") || gettext("nothing");
  return fill(line, { round, roll: roll?.join(" + ") ?? "", open: standing });
}
