/** The big screen's own lines, kept short enough to be read from across a room. */

import { fill, gettext, ngettext } from "../lib/i18n.js";
import { money } from "../lib/money.js";
import { gameLine, namesOf, progressLine, roundLine } from "../table/story.js";

/**
 * @typedef {import("../lib/types.js").State} State
 * @typedef {{view: import("../table/store.js").View, state: State}} Shown
 * @typedef {Shown & {store: import("../table/store.js").TableStore}} Live
 */

// A longer list would not fit, and the board marks them all anyway.
const MOST_NAMES = 2;

/** @type {(state: State, players: string[]) => string} */
export function few(state, players) {
  const count = players.length;
  if (count <= MOST_NAMES) return namesOf(state, players);
  return fill(ngettext("%(count)s player", "%(count)s players", count), { count });
}

/** @type {(state: State, winners: string[], line: string) => string} */
const briefly = (state, winners, line) =>
  winners.length <= MOST_NAMES ? line : fill(gettext("A draw: %(names)s"), { names: few(state, winners) });

/** @param {State} state */
export const gameHeadline = (state) => briefly(state, state.game?.winners ?? [], gameLine(state));

/**
 * A finished round's result, and what it meant for the stakes.
 * @type {(state: State, round: import("../lib/types.js").LastRound) => [string, string]}
 */
export function roundResult(state, { winners, net, carried }) {
  const { stakes } = state.settings;
  const gain =
    winners.length === 1 && net[winners[0]] > 0 && money(net[winners[0]], stakes, { signed: true });
  const over = carried > 0 && fill(gettext("%(pool)s carries over"), { pool: money(carried, stakes) });
  return [briefly(state, winners, roundLine(state)), over || gain || ""];
}

/** @param {Shown} shown */
export function boardTitle({ view, state }) {
  const { game, last_round: last } = state;
  if (!game) return gettext("At the table");
  if (game.over) return fill(gettext("Game %(number)s: the result"), { number: game.number });
  if (view.result && last) return fill(gettext("Round %(number)s: the result"), { number: last.number });
  return progressLine(state);
}

/**
 * For the stylesheet, which sets long text smaller.
 * @param {string} text
 */
export const lettered = (text) => ({ "--letters": Math.max([...text].length, 1) });
