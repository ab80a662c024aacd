/** The review page: one finished game, move by move. */

import { button } from "../lib/controls.js";
import { fill, gettext, list } from "../lib/i18n.js";
import { h, render, useState } from "../lib/preact.js";
import { useAnswer } from "../lib/use-answer.js";
import { Analysis } from "./analysis.js";
import { DiceCheck } from "./dice-check.js";
import { ScoreSheet } from "./score-sheet.js";
import { YourGame } from "./your-game.js";

/**
 * @import {GameRecord} from "./types.js"
 * @typedef {{winners: string[], early: boolean, tie_break: boolean, alone: boolean, real_dice: boolean, long: boolean}} Outcome
 * @typedef {{code: string, number: number, outcome: Outcome | null} & import("./your-game.js").Players} Game
 */

/**
 * The result and the reader's lesson need no record, which for a full room is a megabyte.
 * @param {Game} props
 */
function Page({ code, number, outcome, ...players }) {
  const [whole, setWhole] = useState(!outcome?.long);
  if (!outcome) {
    return h(
      "p",
      { class: "card" },
      gettext("This game is still being played. Its review opens when it ends."),
    );
  }
  const path = `/tables/${code}/games/${number}`;
  return [
    h("p", { class: "review-result" }, outcomeWords(outcome)),
    outcome.real_dice
      ? h(
          "p",
          { class: "card review-real-dice" },
          gettext("Played with real dice. Only the scores were taken down, so there are no rolls to review."),
        )
      : h("div", { class: "review-pair" }, h(YourGame, { path, early: outcome.early, ...players })),
    whole
      ? h(WholeGame, { code, number, path })
      : h(
          "section",
          { class: "card stack" },
          !outcome.real_dice && h("p", null, gettext("Go through everyone’s moves, and check the dice.")),
          button(gettext("Show the whole game"), () => setWhole(true)),
        ),
  ];
}

/** @param {{code: string, number: number, path: string}} props */
function WholeGame({ code, number, path }) {
  const [record, standIn] = useAnswer(path, gettext("Fetching the game…"));
  if (!record) return standIn;
  return [
    !record.settings.real_dice && [h(DiceCheck, { code, number, record }), h(Solved, { path, record })],
    h("div", { class: "review-pair" }, h(ScoreSheet, { record }), download(code, path, number)),
  ];
}

/** @param {{path: string, record: GameRecord}} props */
function Solved({ path, record }) {
  const [review, standIn] = useAnswer(`${path}/review`, gettext("Weighing up every move…"));
  return review ? h(Analysis, { record, review }) : standIn;
}

/** @param {Outcome} outcome */
function outcomeWords({ winners, early, tie_break: tieBreak, alone }) {
  if (early || !winners.length) return gettext("The game was ended early, with no winner.");
  if (winners.length > 1) return fill(gettext("A draw between %(names)s."), { names: list(winners) });
  if (tieBreak) return fill(gettext("%(name)s won the tie-break."), { name: winners[0] });
  return fill(alone ? gettext("%(name)s played alone.") : gettext("%(name)s won."), { name: winners[0] });
}

/** @type {(code: string, path: string, number: number) => import("preact").ComponentChild} */
function download(code, path, number) {
  return h(
    "section",
    { class: "card stack" },
    h("h2", null, gettext("The record")),
    h("p", null, gettext("Everything that happened, in one file. The command “shutbox verify” checks it.")),
    h(
      "a",
      { class: "button", href: `/api/v1${path}`, download: `shutbox-${code}-game-${number}.json` },
      gettext("Download the record"),
    ),
  );
}

const root = /** @type {HTMLElement} */ (document.getElementById("review"));
render(h(Page, JSON.parse(document.getElementById("game")?.textContent ?? "")), root);
