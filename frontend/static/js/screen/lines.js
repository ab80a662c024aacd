/** What goes on the chalkboard: a line for each player, and the columns that the game calls for. */

import { chanceText } from "../board/scoreboard.js";
import { isAway, isStaked, standings } from "../board/standings.js";
import { gettext, number, pgettext } from "../lib/i18n.js";
import { money } from "../lib/money.js";
import { formatOf } from "../rules/formats.js";

/**
 * @import {Standing} from "../board/standings.js"
 * @import {Shown} from "./words.js"
 * @typedef {Partial<Standing> & Pick<Standing, "player"> & {note: string}} Line
 * @typedef {{kind: string, title: string, cell: (line: Line) => string}} Column
 */

/**
 * The game's seats, then those who are waiting to play, so that a newcomer sees at once that they are in.
 * @type {(shown: Shown) => Line[]}
 */
export function linesOf({ view, state }) {
  const playing = standings(view).map((row) => {
    // Once a game is over, places say more than striking out all but one.
    if (state.game?.over) return { ...row, out: false, best: state.game.winners.includes(row.player.id) };
    // Beside a result, a lit row would be taken for its winner.
    return view.result ? { ...row, up: false } : row;
  });
  const listed = new Set(playing.map(({ player }) => player.id));
  const waiting = state.players.filter(({ id, status }) => status === "seated" && !listed.has(id));
  const inPlay = state.game && !state.game.over;
  return [
    ...playing.map((row) => ({ ...row, note: noteOn(row, state) })),
    ...waiting.map((player) => ({
      player,
      note: inPlay ? gettext("waiting") : isAway(player, view) ? gettext("away") : "",
    })),
  ];
}

/** @type {(row: Standing, state: Shown["state"]) => string} */
function noteOn({ player, out, drew, away }, { game, round, settings }) {
  if (game?.over && game.winners.includes(player.id) && Object.keys(game.totals).length > 1) {
    return game.winners.length > 1 ? pgettext("a tied result", "draw") : gettext("winner");
  }
  if (player.status === "left" || player.status === "removed") return pgettext("gone", "left");
  if (out) return gettext("out");
  if (drew && !game?.over) return pgettext("a tied result", "draw");
  const role = round && formatOf(settings).roles?.[round.seats.indexOf(player.id)];
  if (role) return role;
  return away && !settings.real_dice ? gettext("away") : "";
}

/** @type {(shown: Shown) => Column[]} */
export function columnsOf({ view, state }) {
  const { format, stakes } = state.settings;
  const { staged } = formatOf({ format });
  const tally = state.game && formatOf({ format }).tally;
  const lastOfSeveral = state.game?.over && state.game.round > 1;
  const balance = { signed: true, bare: true };
  return [
    tally && !lastOfSeveral && column("score", gettext("Score"), (line) => line.score),
    // Tie-breaks add to no total, so this is the score of the game's one round.
    tally === "wins" &&
      format.rounds === 1 &&
      lastOfSeveral &&
      column("score", gettext("Score"), (line) => line.total),
    tally === "wins" &&
      format.rounds !== 1 &&
      column("wins", pgettext("rounds won", "Won"), ({ wins }) => (wins ? number(wins, 2) : "")),
    tally === "total" &&
      !(staged && state.game?.over) &&
      column("total", gettext("Total"), (line) => line.total),
    view.chances &&
      !view.result &&
      column("chance", gettext("Chance"), ({ chance }) =>
        chance === undefined ? "" : chanceText(chance, view.chances?.exact),
      ),
    state.game &&
      isStaked(state) &&
      column("balance", gettext("Balance"), ({ player }) => money(player.balance, stakes, balance)),
  ].flatMap((wanted) => wanted || []);
}

/** @type {(kind: string, title: string, read: (line: Line) => unknown) => Column} */
const column = (kind, title, read) => ({ kind, title, cell: (line) => String(read(line) ?? "") });
