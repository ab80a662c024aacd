/** The scoreboard's figures, apart from how they are drawn. */

/**
 * @typedef {import("../lib/types.js").Player} Player
 * @typedef {import("../lib/types.js").State} State
 * @typedef {import("../table/store.js").View} View
 *
 * @typedef {object} Standing
 * @property {Player} player
 * @property {number | undefined} score In the round on show.
 * @property {number} total
 * @property {number} wins
 * @property {number | undefined} chance
 * @property {boolean} up At the box.
 * @property {boolean} next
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
export const isStaked = ({ settings: { stakes }, players }) =>
  stakes.round > 0 || stakes.game > 0 || players.some((player) => player.balance !== 0);

/** @type {(state: State) => (a: Standing, b: Standing) => number} */
function byResult({ game, settings }) {
  const won = (/** @type {Standing} */ row) => Number(game?.winners.includes(row.player.id));
  const byWins = settings.format.kind === "rounds";
  return (a, b) => won(b) - won(a) || (byWins ? b.wins - a.wins : 0) || a.total - b.total;
}

/**
 * The game's seats: in order of play, or best first once it is over. A round's scores stay up while they are news.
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
  const rows = [...seats].flatMap((id) => {
    const player = players.get(id);
    if (!player) return [];
    const best = finished ? finished.winners.includes(id) : id in scores && scores[id] === round?.to_beat;
    return {
      player,
      score: scores[id],
      total: game.totals[id] ?? 0,
      wins: game.wins[id] ?? 0,
      chance: finished ? undefined : view.chances?.chances[id],
      up: turn?.player === id,
      next: round?.next === id,
      best,
      drew: best && finished !== null && finished.winners.length > 1,
      out: game.out.includes(id),
      away: isAway(player, view),
    };
  });
  return game.over ? rows.sort(byResult(state)) : rows;
}
