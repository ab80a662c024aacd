/** The scoreboard's figures, apart from how they are drawn. */

import { isTogether } from "../table/turns.js";

/**
 * @import {Player, State} from "../lib/types.js"
 * @import {View} from "../table/store.js"
 *
 * @typedef {object} Standing
 * @property {Player} player
 * @property {number | undefined} place In the game once it is over; until then, in a round played together.
 * @property {number | undefined} score In the round on show.
 * @property {number} total
 * @property {number} wins
 * @property {number | undefined} chance
 * @property {boolean} up At the box.
 * @property {boolean} next
 * @property {boolean} playing At a box of their own.
 * @property {boolean} best Holds the score to beat, or won the round on show.
 * @property {boolean} drew
 * @property {boolean} out
 * @property {boolean} away
 */

/** @type {(player: Player, view: Pick<View, "present" | "you">) => boolean} */
export const isAway = (player, { present, you }) =>
  player.phone &&
  !player.level &&
  present !== null &&
  !present.includes(player.id) &&
  !you.includes(player.id);

/** @param {State} state */
export const isStaked = ({ offers, players }) =>
  offers.staked || players.some((player) => player.balance !== 0);

/**
 * Where a score stands among those made so far.
 * @type {(scores: Record<string, number>, seat: string) => number}
 */
export const placeAmong = (scores, seat) =>
  1 + Object.values(scores).filter((score) => score < scores[seat]).length;

const UNPLACED = Number.MAX_SAFE_INTEGER;

/** @type {(a: Standing, b: Standing) => number} */
const byPlace = (a, b) => (a.place ?? UNPLACED) - (b.place ?? UNPLACED) || Number(a.out) - Number(b.out);

/**
 * The game's seats: in order of play at a shared box, and otherwise best first. A round's scores stay up while
 * they are news.
 * @param {View} view
 * @returns {Standing[]}
 */
export function standings(view) {
  const { state } = view;
  if (!state?.game) return [];
  const { game, round, turn } = state;
  const finished = view.result || !round ? state.last_round : null;
  const scores = (finished ?? round)?.scores ?? {};
  const players = new Map(state.players.map((player) => [player.id, player]));
  const seats = new Set([
    ...((finished ?? round)?.seats ?? []),
    ...(round?.seats ?? []),
    ...Object.keys(game.totals),
  ]);
  // A stage's totals start again just as its result is shown.
  const { stage } = game;
  const totals = stage && !(finished && stage.round === 1) ? stage.totals : game.totals;
  const ranked = isTogether(state) && !game.over;
  const rows = [...seats].flatMap((id) => {
    const player = players.get(id);
    if (!player) return [];
    const best = finished ? finished.winners.includes(id) : id in scores && scores[id] === round?.to_beat;
    return {
      player,
      place: ranked && id in scores ? placeAmong(scores, id) : game.places[id],
      score: scores[id],
      total: totals[id] ?? game.totals[id] ?? 0,
      wins: game.wins[id] ?? 0,
      chance: finished ? undefined : view.chances?.chances[id],
      up: turn?.player === id,
      next: round?.next === id,
      playing: !finished && id in state.turns,
      best,
      drew: best && finished !== null && finished.winners.length > 1,
      out:
        game.out.includes(id) &&
        !game.winners.includes(id) &&
        !(round?.tie_break && round.seats.includes(id)),
      away: isAway(player, view) && !state.offers.slow,
    };
  });
  return ranked || game.over ? rows.sort(byPlace) : rows;
}
