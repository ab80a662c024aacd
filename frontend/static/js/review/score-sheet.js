/** Every turn's score, round by round, straight from the record. */

import { button } from "../lib/controls.js";
import { tableHead } from "../lib/elements.js";
import { fill, gettext, ngettext, pgettext } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { formatOf } from "../rules/formats.js";
import { nameIn } from "./words.js";

/**
 * @typedef {import("./types.js").TurnEnded & {hints: number, mended?: boolean}} Turn
 * @typedef {{number: number, turns: Turn[], winners: string[], out: string[], tieBreak: boolean}} Round
 */

const ROUNDS_AT_A_TIME = 10;

/** @param {import("./types.js").RecordedEvent[]} events */
export function roundsOf(events) {
  /** @type {Round[]} */
  const rounds = [];
  /** @type {Record<string, number>} */
  const hints = {};
  let tieBreak = false;
  for (const event of events) {
    // A reopened round takes back whatever was dealt or called after it.
    if (event.type === "round_reopened") {
      while (rounds.length > 1 && !rounds.at(-1)?.winners.length) rounds.pop();
      tieBreak = rounds.at(-1)?.tieBreak ?? false;
    }
    const round = rounds.at(-1);
    if (event.type === "tie_break_called") tieBreak = true;
    else if (event.type === "round_dealt") {
      rounds.push({ number: event.number, turns: [], winners: [], out: [], tieBreak });
    } else if (event.type === "hinted") hints[event.player] = (hints[event.player] ?? 0) + 1;
    else if (round && event.type === "turn_ended") {
      round.turns.push({ ...event, hints: hints[event.player] ?? 0 });
      hints[event.player] = 0;
    } else if (round) amend(round, event);
  }
  return rounds.filter((round) => round.turns.length);
}

/** @type {(round: Round, event: import("./types.js").RecordedEvent) => void} */
function amend(round, event) {
  if (event.type === "round_ended") Object.assign(round, { winners: event.winners, out: event.out });
  if (event.type === "round_reopened") Object.assign(round, { winners: [], out: [] });
  // In a tug a seat has many turns in the round, and only its last is taken back.
  if (event.type === "score_undone")
    round.turns.splice(round.turns.map(({ player }) => player).lastIndexOf(event.player), 1);
  if (event.type === "score_mended") {
    const { player, open, score } = event;
    round.turns = round.turns.map((turn) =>
      turn.player === player ? { ...turn, open, score, mended: true } : turn,
    );
  }
}

/** @param {Round} round */
const title = ({ tieBreak, number }) =>
  tieBreak ? gettext("Tie-break") : fill(gettext("Round %(round)s"), { round: number });

/** @param {{record: import("./types.js").GameRecord}} props */
export function ScoreSheet({ record }) {
  const [shown, setShown] = useState(ROUNDS_AT_A_TIME);
  const rounds = roundsOf(record.events);
  const scored = Boolean(formatOf(record.settings).tally);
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
      h("caption", null, title(round)),
      tableHead(headings),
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
    rounds.length > shown && button(gettext("More rounds"), () => setShown(shown + ROUNDS_AT_A_TIME)),
  );
}

/** @type {(turn: Turn, round: Round) => string[]} */
function marks(turn, { turns, winners, out }) {
  const { player, hints } = turn;
  const won = winners.includes(player) && turns.filter((other) => other.player === player).pop() === turn;
  return [
    won && (winners.length > 1 ? pgettext("tied round", "draw") : pgettext("this player, of a round", "won")),
    out.includes(player) && pgettext("of a knockout or cup", "out"),
    turn.mended && gettext("mended"),
    turn.reason === "left" && pgettext("went away during the turn", "left"),
    turn.stand_in && gettext("stand-in"),
    hints > 0 && fill(ngettext("%(hints)s hint", "%(hints)s hints", hints), { hints }),
  ].filter((mark) => typeof mark === "string");
}
