/** The scoreboard's figures, apart from how they are drawn. */

import { crowned, placesOf } from "./places.js";

/**
 * @import {Player, State} from "../lib/types.js"
 * @import {View} from "../table/store.js"
 *
 * @typedef {object} Standing
 * @property {Player} player
 * @property {number | undefined} place In the game.
 * @property {boolean} crown Leads the game, or has won it.
 * @property {number | undefined} score In the round on show.
 * @property {number} total
 * @property {number} wins
 * @property {number} net Won or lost in this game so far.
 * @property {number | undefined} chance
 * @property {boolean} up At the box.
 * @property {boolean} next
 * @property {boolean} playing At a box of their own.
 * @property {boolean} best Has the best score of the round on show.
 * @property {boolean} drew
 * @property {boolean} going Would go out of the cup if the stage ended as it stands.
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

const UNPLACED = Number.MAX_SAFE_INTEGER;

/** @type {(a: Standing, b: Standing) => number} */
const byPlace = (a, b) => (a.place ?? UNPLACED) - (b.place ?? UNPLACED) || Number(a.out) - Number(b.out);

/**
 * The game's seats, best first, with ties in order of play. The last round's scores are shown for as long as
 * its result is.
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
  // A cup's stage totals are reset as the stage ends, which is while its result is on show.
  const { stage } = game;
  const totals = stage && !(finished && stage.round === 1) ? stage.totals : game.totals;
  const places = placesOf(state);
  const leaders = crowned(state, places);
  const rows = [...seats].flatMap((id) => {
    const player = players.get(id);
    if (!player) return [];
    const best = finished ? finished.winners.includes(id) : id in scores && scores[id] === round?.to_beat;
    return {
      player,
      place: places[id],
      crown: leaders.includes(id),
      score: scores[id],
      total: totals[id] ?? game.totals[id] ?? 0,
      wins: game.wins[id] ?? 0,
      net: game.net[id] ?? 0,
      chance: finished ? undefined : view.chances?.chances[id],
      up: turn?.player === id,
      next: round?.next === id,
      playing: !finished && id in state.turns,
      best,
      drew: best && finished !== null && finished.winners.length > 1,
      going: Boolean(stage?.going.includes(id)),
      out:
        game.out.includes(id) &&
        !game.winners.includes(id) &&
        !(round?.tie_break && round.seats.includes(id)),
      away: isAway(player, view) && !state.offers.slow,
    };
  });
  return rows.sort(byPlace);
}
