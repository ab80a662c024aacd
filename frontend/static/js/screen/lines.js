/** What goes on the chalkboard: a line for each player, and the columns that the game calls for. */

import { chanceText } from "../board/scoreboard.js";
import { isAway, isStaked, standings } from "../board/standings.js";
import { gettext, number, pgettext } from "../lib/i18n.js";
import { money } from "../lib/money.js";

/**
 * @typedef {import("../board/standings.js").Standing} Standing
 * @typedef {import("./words.js").Shown} Shown
 * @typedef {Partial<Standing> & Pick<Standing, "player"> & {note: string}} Line
 * @typedef {{kind: string, title: string, cell: (line: Line) => string}} Column
 */

/**
 * The game's seats, then those who are waiting to play, so that a newcomer sees at once that they are in.
 * @type {(shown: Shown) => Line[]}
 */
export function linesOf({ view, state }) {
  const playing = standings(view);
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
function noteOn({ player, next, out, drew, away }, { game, round, settings }) {
  if (game?.over && game.winners.includes(player.id) && Object.keys(game.totals).length > 1) {
    return game.winners.length > 1 ? pgettext("a tied result", "draw") : gettext("winner");
  }
  if (player.status === "left" || player.status === "removed") return pgettext("gone", "left");
  if (out) return gettext("out");
  if (drew && !game?.over) return pgettext("a tied result", "draw");
  if (settings.format.kind === "tug" && round) {
    return round.seats[0] === player.id ? gettext("shuts") : gettext("opens");
  }
  return away && !settings.real_dice ? gettext("away") : next ? gettext("next") : "";
}

/** @type {(shown: Shown) => Column[]} */
export function columnsOf({ view, state }) {
  const { format, stakes } = state.settings;
  const scored = state.game !== null && format.kind !== "tug";
  const rounds = format.kind === "rounds";
  const mark = view.chances?.exact ? "" : "≈";
  /** @type {[unknown, string, string, Column["cell"]][]} */
  const all = [
    [
      scored && !(state.game?.over && state.game.round > 1),
      "score",
      gettext("Score"),
      ({ score }) => String(score ?? ""),
    ],
    [
      scored && rounds && format.rounds !== 1,
      "wins",
      pgettext("rounds won", "Won"),
      ({ wins }) => (wins ? number(wins, 2) : ""),
    ],
    [scored && !rounds, "total", gettext("Total"), ({ total }) => String(total ?? "")],
    [
      view.chances && !view.result,
      "chance",
      gettext("Chance"),
      ({ chance }) => (chance === undefined ? "" : mark + chanceText(chance)),
    ],
    [
      state.game && isStaked(state),
      "balance",
      gettext("Balance"),
      ({ player }) => money(player.balance, stakes, { signed: true, bare: true }),
    ],
  ];
  return all.filter(([wanted]) => wanted).map(([, kind, title, cell]) => ({ kind, title, cell }));
}
