/** The big screen's own lines, kept short enough to be read from across a room. */

import { teamScores } from "../board/night.js";
import { fill, gettext, isolate, ngettext, number } from "../lib/i18n.js";
import { money } from "../lib/money.js";
import { formatOf } from "../rules/formats.js";
import { gameLine, namesOf, progressLine, roundLine, sum } from "../table/story.js";

/**
 * @import {State} from "../lib/types.js"
 * @typedef {{view: import("../table/store.js").View, state: State}} Shown
 * @typedef {Shown & {store: import("../table/store.js").TableStore}} Live
 */

// A longer list would not fit, and the board marks them all anyway.
const MOST_NAMES = 2;
const MOST_EXITS = 4;
const MOST_TEAMS = 4;

/** @type {(state: State, players: string[]) => string} */
export function few(state, players) {
  const count = players.length;
  if (count <= MOST_NAMES) return namesOf(state, players);
  return fill(ngettext("%(count)s player", "%(count)s players", count), { count });
}

/** @param {State} state */
export function gameHeadline(state) {
  const winners = state.game?.winners ?? [];
  return winners.length > MOST_NAMES
    ? fill(gettext("A draw: %(names)s"), { names: few(state, winners) })
    : gameLine(state);
}

/** @param {State} state */
export function roundHeadline(state) {
  const { winners = [], scores = {} } = state.last_round ?? {};
  const [count, score] = [winners.length, scores[winners[0]]];
  if (count <= MOST_NAMES) return roundLine(state);
  const line = score
    ? ngettext("%(count)s player draws on %(score)s", "%(count)s players draw on %(score)s", count)
    : ngettext("%(count)s player shut the box!", "%(count)s players shut the box!", count);
  return fill(line, { count, score });
}

/**
 * Who can start a game, where no planned night will.
 * @param {Shown} shown
 */
export function starterLine({ view, state: { players, game } }) {
  const start = view.unattended?.start;
  if (start === "anyone") return gettext("Anyone who is sitting in can start a game");
  if (start === "last_game") return gettext("Anyone who played the last game can start another");
  const host = players.find((player) => player.host);
  const line = game ? gettext("%(name)s can start another game") : gettext("%(name)s will start the game");
  return host ? fill(line, { name: host.name }) : "";
}

/** @type {(state: State) => boolean} Whether the round in play is all that is left to decide the game. */
export const isDecider = ({ settings, round }) =>
  Boolean(round?.tie_break) || (formatOf(settings).tally === "wins" && settings.format.rounds === 1);

/** @type {(state: State, amount?: number) => string} What somebody has won or lost, for a column. */
export const amountText = ({ settings }, amount = 0) =>
  money(amount, settings.stakes, { signed: true, bare: true });

/** @type {(state: State) => boolean} Whether anything rides on the game on show, or did. */
export const gameIsStaked = ({ game, offers }) =>
  Boolean(game) && (Object.values(game?.net ?? {}).some(Boolean) || (!game?.over && offers.staked));

/**
 * The kitty's share: what the players have lost between them, less what is still in a pool.
 * @type {(state: State, net?: Record<string, number>, inPools?: number) => string}
 */
export function kittyLine({ players, settings }, net = {}, inPools = 0) {
  const kitty = players.find((player) => player.kitty);
  const share = kitty && (net[kitty.id] ?? 0) - sum(Object.values(net)) - inPools;
  if (!share || share < 0) return "";
  return fill(gettext("%(amount)s to %(kitty)s"), {
    amount: money(share, settings.stakes),
    kitty: kitty.name,
  });
}

/** @param {State} state */
export function teamsLine(state) {
  const teams = teamScores(state).slice(0, MOST_TEAMS);
  return teams.length > 1
    ? teams.map(({ name, points }) => `${isolate(name)} ${number(points, 1)}`).join(" – ")
    : "";
}

/**
 * What the latest round meant for the stakes.
 * @param {State} state
 */
export function winningsLine({ last_round: last, settings: { stakes } }) {
  if (!last) return "";
  if (last.carried > 0) return fill(gettext("%(pool)s carries over"), { pool: money(last.carried, stakes) });
  const [gain, ...others] = last.winners.map((id) => last.net[id] ?? 0);
  if (!(gain > 0) || others.some((other) => other !== gain)) return "";
  const line = others.length
    ? gettext("Each wins %(amount)s this round")
    : gettext("Wins %(amount)s this round");
  return fill(line, { amount: money(gain, stakes) });
}

/**
 * When too many leave a cup to be named, gives the score that was needed to go through.
 * @param {State} state
 */
export function cutLine({ game, last_round: last, settings }) {
  const count = last?.out.length ?? 0;
  if (!last || !game?.stage || settings.format.rounds !== 1 || count <= MOST_EXITS) return "";
  const through = last.seats.filter((seat) => !game.out.includes(seat));
  const line = ngettext(
    "%(score)s or lower goes through, and %(count)s player is out",
    "%(score)s or lower goes through, and %(count)s players are out",
    count,
  );
  return fill(line, { count, score: Math.max(...through.map((seat) => last.scores[seat] ?? 0)) });
}

/**
 * A round stays on show while its result is news.
 * @param {Shown} shown
 */
export const roundOnShow = ({ view, state }) =>
  view.result || !state.round ? state.last_round : state.round;

/**
 * Whether the result on show ended a cup's stage. Those who went through are level again, so have no place.
 * @param {Shown} shown
 */
export const endsStage = ({ view, state: { game, round } }) =>
  Boolean(view.result && round && !round.tie_break && game?.stage?.round === 1);

/** @param {Shown} shown */
export function boardTitle({ view, state }) {
  const { game, last_round: last } = state;
  if (game?.over) return fill(gettext("Game %(number)s: the result"), { number: game.number });
  if (view.result && last) return fill(gettext("Round %(number)s: the result"), { number: last.number });
  return progressLine(state);
}

/** The chalk font has only Latin letters. Its fallback fonts are wider, and wider again in bold. */
const NOT_LATIN = /[\u0370-\u10ff]/g;
const BOLD_EXTRA = 0.3;

/** How much wider than an average letter each class of character is. */
const WIDER = /** @type {const} */ ([
  [/[\u1100-\u115f\u2e80-\ud7a3\uff00-\uff60]|\p{Extended_Pictographic}/gu, 1.4],
  [/[MWmw]/g, 0.6],
  [/\p{Lu}/gu, 0.3],
  [/\p{Cf}/gu, -1],
  [NOT_LATIN, 0.4],
]);

/**
 * The text's estimated width in letters, as a CSS variable by which the stylesheet shrinks long text.
 * @param {string} text
 */
export function lettered(text, { bold = false } = {}) {
  const width = WIDER.reduce(
    (sum, [letters, extra]) => sum + extra * (text.match(letters)?.length ?? 0),
    [...text].length + (bold ? BOLD_EXTRA * (text.match(NOT_LATIN)?.length ?? 0) : 0),
  );
  return { "--letters": Math.max(Math.round(width * 10) / 10, 1) };
}
