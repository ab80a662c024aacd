/** Every turn's score, round by round, straight from the record. */

import { h } from "preact";
import { useState } from "preact/hooks";
import { fill, gettext, ngettext } from "../lib/i18n.js";
import { nameIn } from "./words.js";

/**
 * @typedef {import("./types.js").TurnEnded & {hints: number}} Turn
 * @typedef {{number: number, turns: Turn[], winners: string[]}} Round
 */

const ROUNDS_AT_A_TIME = 10;

/** @param {import("./types.js").RecordedEvent[]} events */
function roundsOf(events) {
  /** @type {Round[]} */
  const rounds = [];
  /** @type {Record<string, number>} */
  const hints = {};
  for (const event of events) {
    const round = rounds.at(-1);
    if (event.type === "round_dealt") rounds.push({ number: event.number, turns: [], winners: [] });
    else if (!round) continue;
    else if (event.type === "round_ended") round.winners = event.winners;
    else if (event.type === "hinted") hints[event.player] = (hints[event.player] ?? 0) + 1;
    else if (event.type === "score_undone") {
      round.turns.splice(
        round.turns.findLastIndex((turn) => turn.reason === "scored"),
        1,
      );
    } else if (event.type === "turn_ended") {
      round.turns.push({ ...event, hints: hints[event.player] ?? 0 });
      hints[event.player] = 0;
    }
  }
  return rounds.filter((round) => round.turns.length);
}

/** @param {{record: import("./types.js").GameRecord}} props */
export function ScoreSheet({ record }) {
  const [shown, setShown] = useState(ROUNDS_AT_A_TIME);
  const rounds = roundsOf(record.events);
  // A tug is won on the box itself, not on a score.
  const scored = record.settings.format.kind !== "tug";
  const headings = [gettext("Player"), gettext("Left open"), ...(scored ? [gettext("Score")] : [])];

  /** @type {(turn: Turn, round: Round) => import("preact").ComponentChild} */
  const row = (turn, round) =>
    h(
      "tr",
      null,
      h(
        "th",
        { scope: "row" },
        h("bdi", null, nameIn(record, turn.player)),
        marks(turn, round).map((mark) => [" ", h("small", null, mark)]),
      ),
      h("td", null, turn.open.join(" ") || gettext("Shut the box!")),
      scored && h("td", null, turn.score),
    );
  const tables = rounds.slice(0, shown).map((round) =>
    h(
      "table",
      null,
      h("caption", null, fill(gettext("Round %(round)s"), { round: round.number })),
      h(
        "thead",
        null,
        h(
          "tr",
          null,
          headings.map((heading) => h("th", { scope: "col" }, heading)),
        ),
      ),
      h(
        "tbody",
        null,
        round.turns.map((turn) => row(turn, round)),
      ),
    ),
  );
  return h(
    "section",
    { class: "chalk score-sheet stack" },
    h("h2", null, gettext("Score sheet")),
    rounds.length ? tables : h("p", null, gettext("Nobody finished a turn.")),
    rounds.length > shown &&
      h(
        "button",
        { type: "button", class: "button", onClick: () => setShown(shown + ROUNDS_AT_A_TIME) },
        gettext("More rounds"),
      ),
  );
}

/** @type {(turn: Turn, round: Round) => string[]} */
function marks(turn, { turns, winners }) {
  const { player, hints } = turn;
  const won = winners.includes(player) && turns.findLast((other) => other.player === player) === turn;
  return [
    won && (winners.length > 1 ? gettext("draw") : gettext("won")),
    turn.reason === "left" && gettext("left"),
    turn.stand_in && gettext("stand-in"),
    hints > 0 && fill(ngettext("%(hints)s hint", "%(hints)s hints", hints), { hints }),
  ].filter((mark) => typeof mark === "string");
}
