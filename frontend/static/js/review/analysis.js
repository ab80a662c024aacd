/** The parts of the page that come from the solver. They share the step that is being looked at. */

import { fill, gettext } from "../lib/i18n.js";
import { h, useRef, useState } from "../lib/preact.js";
import { Accounts } from "./accounts.js";
import { Chart } from "./chart.js";
import { Costly } from "./costly.js";
import { Replay } from "./replay.js";

/** @param {{record: import("./types.js").GameRecord, review: import("./types.js").Review}} props */
export function Analysis({ record, review }) {
  const [at, setAt] = useState(0);
  const replay = useRef(/** @type {HTMLElement | null} */ (null));
  if (!review.steps.length) return h("p", { class: "card" }, gettext("No dice were rolled in this game."));

  /** @param {number} step */
  function show(step) {
    setAt(step);
    replay.current?.focus({ preventScroll: true });
    replay.current?.scrollIntoView();
  }
  const notes = [
    !review.exact && gettext("A game like this is too big to solve exactly, so the chances are estimates."),
    review.first_round > 1 &&
      fill(gettext("This game is so long that the review begins at round %(round)s."), {
        round: review.first_round,
      }),
    review.steps_left_out > 0 && gettext("The earliest moves count in luck and choices, but are not shown."),
  ];
  const shared = { record, review, at, onStep: setAt };
  return [
    notes.map((note) => note && h("p", { class: "muted" }, note)),
    h(
      "section",
      { class: "review-pair", ref: replay, tabIndex: -1, "aria-label": gettext("Move by move") },
      h(Replay, shared),
      h(Chart, shared),
    ),
    h(
      "div",
      { class: "review-pair" },
      h(Costly, { record, review, onStep: show }),
      review.accounts.length > 0 && h(Accounts, { record, review }),
    ),
  ];
}
