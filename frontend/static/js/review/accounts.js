/** Each player's result, split into where they started, their luck and their choices. */

import { tableHead } from "../lib/elements.js";
import { gettext, percent, pgettext } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { choiceWords, fixed, nameIn } from "./words.js";

/** @import {Review} from "./types.js" */

/**
 * The parts in thousandths. Luck takes up the rounding, so that the figures add up as they are printed.
 * @param {import("./types.js").Account} account
 */
function rounded(account) {
  const [start, choices, result] = [account.start, account.choices, account.result].map((part) =>
    Math.round(part * 1000),
  );
  return { start, luck: result - start - choices, choices, result };
}

/** @param {Review} review */
function unitOf({ measure, steps, steps_left_out }) {
  const oneRound = !steps_left_out && steps[0].round === steps.at(-1)?.round;
  const share = (/** @type {number} */ value) => percent(value, 1);
  const count = (/** @type {number} */ value) => fixed(value, 3);
  if (measure === "score") return { write: count, about: gettext("Points scored, so less is better.") };
  if (measure === "boxes") {
    return oneRound
      ? { write: share, about: gettext("The chance of a shut box.") }
      : { write: count, about: gettext("Boxes shut.") };
  }
  return measure === "game" || oneRound
    ? { write: share, about: gettext("The chance of winning. A draw shares the win.") }
    : { write: count, about: gettext("Rounds won. A draw shares the round.") };
}

/** @param {{record: import("./types.js").GameRecord, review: Review}} props */
export function Accounts({ record, review }) {
  const { write, about } = unitOf(review);
  const better = review.measure === "score" ? -1 : 1;
  /** @param {number} part */
  const change = (part) =>
    h(
      "td",
      { class: part ? (part * better > 0 ? "good" : "bad") : undefined },
      (part < 0 ? "−" : "+") + write(Math.abs(part) / 1000),
    );
  const headings = [
    pgettext("standing before the first roll", "Start"),
    gettext("Luck"),
    gettext("Choices"),
    gettext("Result"),
  ];

  const players = review.accounts.map((account) => {
    const { start, luck, choices, result } = rounded(account);
    const who = [h("bdi", null, nameIn(record, account.player)), " ", h("small", null, choiceWords(account))];
    return h(
      "tbody",
      { "data-player": account.player },
      h("tr", null, h("th", { scope: "rowgroup", colSpan: headings.length }, who)),
      h(
        "tr",
        null,
        h("td", null, write(start / 1000)),
        change(luck),
        change(choices),
        h("td", null, `= ${write(result / 1000)}`),
      ),
    );
  });
  return h(
    "details",
    { class: "card accounts" },
    h("summary", null, gettext("The sums: everyone’s luck and choices")),
    h(
      "p",
      { class: "muted" },
      about,
      " ",
      gettext(
        "Choices are what your own moves gave away. Luck is the rest: the dice, and how others played.",
      ),
    ),
    h("table", null, tableHead(headings), players),
  );
}
