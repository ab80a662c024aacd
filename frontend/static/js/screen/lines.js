/** What goes on the chalkboard: a line for each player, and the columns that the game calls for. */

import { climbs } from "../board/places.js";
import { chanceText } from "../board/scoreboard.js";
import { isAway, standings } from "../board/standings.js";
import { gettext, number, pgettext } from "../lib/i18n.js";
import { formatOf } from "../rules/formats.js";
import { amountText, endsStage, gameIsStaked } from "./words.js";

/**
 * @import {Standing} from "../board/standings.js"
 * @import {Shown} from "./words.js"
 * @typedef {Partial<Standing> & Pick<Standing, "player"> & {note: string, climb?: number}} Line
 * @typedef {{kind: string, title: string, cell: (line: Line) => string}} Column
 */

/**
 * The game's seats, then those who are waiting to play, so that a newcomer sees at once that they are in.
 * @type {(shown: Shown) => Line[]}
 */
export function linesOf({ view, state }) {
  const moved = view.result && !state.game?.over ? climbs(state) : {};
  const playing = standings(view).map((row) => {
    // Once the game is over, show places instead of striking out everyone but the winner.
    if (state.game?.over) return { ...row, out: false, best: false };
    if (endsStage({ view, state }) && !row.out) return { ...row, up: false, place: undefined };
    // Highlight no row during a result, where it would be mistaken for the winner.
    return view.result ? { ...row, up: false, climb: moved[row.player.id] } : row;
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
function noteOn({ player, out, going, drew, away }, { game, round, settings }) {
  if (game?.over && game.winners.includes(player.id))
    return game.winners.length > 1 ? pgettext("a tied result", "draw") : "";
  if (player.status === "left" || player.status === "removed") return pgettext("gone", "left");
  if (out) return gettext("out");
  if (going) return gettext("going out");
  if (drew && !game?.over) return pgettext("a tied result", "draw");
  const role = round && formatOf(settings).roles?.[round.seats.indexOf(player.id)];
  if (role) return role;
  return away && !settings.real_dice ? gettext("away") : "";
}

/** @type {(shown: Shown) => Column[]} */
export function columnsOf({ view, state }) {
  const { game, tonight, settings } = state;
  const { format } = settings;
  const { staged } = formatOf({ format });
  const tally = state.game && formatOf({ format }).tally;
  const oneRound = tally === "wins" && format.rounds === 1;
  const lastOfSeveral = state.game?.over && state.game.round > 1;
  const evening = game?.over ? (tonight?.net ?? {}) : {};
  const eveningDiffers = Object.keys(evening).some((id) => evening[id] !== (game?.net[id] ?? 0));
  return [
    tally &&
      !lastOfSeveral &&
      column("score", oneRound ? gettext("Score") : gettext("Round"), (line) => line.score),
    // Tie-breaks add to no total, so this is the score of the game's one round.
    oneRound && lastOfSeveral && column("score", gettext("Score"), (line) => line.total),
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
    gameIsStaked(state) &&
      column("net", gettext("This game"), ({ player }) =>
        game && player.id in game.totals ? amountText(state, game.net[player.id]) : "",
      ),
    eveningDiffers &&
      column("tonight", gettext("Tonight"), ({ player }) => amountText(state, evening[player.id])),
  ].flatMap((wanted) => wanted || []);
}

/** @type {(kind: string, title: string, read: (line: Line) => unknown) => Column} */
const column = (kind, title, read) => ({ kind, title, cell: (line) => String(read(line) ?? "") });
