/** The review page: one finished game, move by move. */

import { fill, gettext, list } from "../lib/i18n.js";
import { h, render } from "../lib/preact.js";
import { useAnswer } from "../lib/use-answer.js";
import { Analysis } from "./analysis.js";
import { DiceCheck } from "./dice-check.js";
import { roundsOf, ScoreSheet } from "./score-sheet.js";
import { nameIn } from "./words.js";
import { YourGame } from "./your-game.js";

/** @import {GameRecord} from "./types.js" */

/** @param {{code: string, number: number, you: string[]}} props */
function Page({ code, number, you }) {
  const path = `/tables/${code}/games/${number}`;
  const [answer, standIn] = useAnswer(path, gettext("Fetching the game…"));
  if (!answer) return standIn;
  /** @type {GameRecord} */
  const record = answer;
  const ended = record.events.at(-1); // A game that was reopened has an earlier end too.
  if (ended?.type !== "game_ended") {
    return h(
      "p",
      { class: "card" },
      gettext("This game is still being played. Its review opens when it ends."),
    );
  }
  const realDice = record.settings.real_dice;
  return [
    h("p", { class: "review-result" }, outcome(record, ended)),
    realDice
      ? h(
          "p",
          { class: "card review-real-dice" },
          gettext("Played with real dice. Only the scores were taken down, so there are no rolls to review."),
        )
      : [
          h(
            "div",
            { class: "review-pair" },
            h(YourGame, { path, record, you }),
            h(DiceCheck, { code, number, record }),
          ),
          h(Solved, { path, record }),
        ],
    h("div", { class: "review-pair" }, h(ScoreSheet, { record }), download(code, path, number)),
  ];
}

/** @param {{path: string, record: GameRecord}} props */
function Solved({ path, record }) {
  const [review, standIn] = useAnswer(`${path}/review`, gettext("Weighing up every move…"));
  return review ? h(Analysis, { record, review }) : standIn;
}

/** @type {(record: GameRecord, ended: {winners: string[], early: boolean}) => string} */
function outcome(record, { winners, early }) {
  const names = winners.map((player) => nameIn(record, player));
  if (early || !names.length) return gettext("The game was ended early, with no winner.");
  if (names.length > 1) return fill(gettext("A draw between %(names)s."), { names: list(names) });
  if (roundsOf(record.events).at(-1)?.tieBreak) {
    return fill(gettext("%(name)s won the tie-break."), { name: names[0] });
  }
  const alone = Object.keys(record.players).length === 1;
  return fill(alone ? gettext("%(name)s played alone.") : gettext("%(name)s won."), { name: names[0] });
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
const { code = "", number, you = "" } = root.dataset;
render(h(Page, { code, number: Number(number), you: you.split(" ") }), root);
