/** What happened at the table, in sentences. */

import { fill, gettext, list } from "../lib/i18n.js";

/**
 * @typedef {import("../lib/types.js").State} State
 * @typedef {import("../lib/types.js").TableEvent} TableEvent
 */

/** @type {(numbers: number[]) => number} */
export const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** @type {(state: State, id: string) => string} */
export const nameOf = (state, id) =>
  state.players.find((player) => player.id === id)?.name || gettext("A former player");

/** @type {(state: State, ids: string[]) => string} */
export const namesOf = (state, ids) => list(ids.map((id) => nameOf(state, id)));

/** @type {(state: State, you: string[]) => string} */
export function turnLine(state, you) {
  if (!state.turn) return "";
  const name = nameOf(state, state.turn.player);
  if (!you.includes(state.turn.player)) return fill(gettext("%(name)s is at the box"), { name });
  return you.length > 1 ? fill(gettext("Your turn, %(name)s"), { name }) : gettext("Your turn");
}

/** @type {(state: State, player: string, dice: number[]) => string} */
export function rollLine(state, player, dice) {
  const line =
    dice.length > 1 ? gettext("%(name)s rolls %(dice)s: %(total)s.") : gettext("%(name)s rolls %(total)s.");
  return fill(line, { name: nameOf(state, player), dice: list(dice), total: sum(dice) });
}

/**
 * Why a turn ended.
 * @param {State} state
 * @param {TableEvent} ending The turn_ended event.
 * @param {number[] | null} [dice] The roll that ended it.
 */
export function endingLine(state, { player, reason, score }, dice) {
  const values = { name: nameOf(state, player), score, total: sum(dice ?? []) };
  if (reason === "shut_box") return fill(gettext("%(name)s shuts the box!"), values);
  if (reason === "reopened") return fill(gettext("%(name)s opens every tile!"), values);
  const tug = state.settings.format.kind === "tug";
  if (reason === "left") {
    return fill(
      tug ? gettext("%(name)s has left.") : gettext("%(name)s has left, and scores %(score)s."),
      values,
    );
  }
  const outcome = tug ? gettext("The box changes hands.") : gettext("%(name)s scores %(score)s.");
  if (reason !== "no_way") return fill(outcome, values);
  const byTotal = dice && state.settings.rules.pay !== "jackpot";
  const cause = byTotal ? gettext("No way to make %(total)s.") : gettext("No tile pays that roll.");
  return `${fill(cause, values)} ${fill(outcome, values)}`;
}

/**
 * How the latest finished round came out.
 * @param {State} state
 */
export function roundLine(state) {
  const round = state.last_round;
  if (!round?.winners.length) return "";
  const { number, seats, scores, winners } = round;
  const values = { number, names: namesOf(state, winners), score: scores[winners[0]] };
  if (state.settings.format.kind === "tug") return fill(gettext("%(names)s wins the tug."), values);
  if (winners.length > 1) return fill(gettext("Round %(number)s is a draw: %(names)s on %(score)s."), values);
  if (values.score === 0) return fill(gettext("%(names)s takes round %(number)s with a shut box!"), values);
  if (seats.length === 1) return fill(gettext("%(names)s scores %(score)s in round %(number)s."), values);
  return fill(gettext("%(names)s wins round %(number)s with %(score)s."), values);
}

/** @param {State} state */
export function gameLine(state) {
  const game = state.game;
  if (!game?.over) return "";
  if (!game.winners.length) return gettext("The game ended early");
  const names = namesOf(state, game.winners);
  if (game.winners.length > 1) return fill(gettext("A draw: %(names)s"), { names });
  if (Object.keys(game.totals).length > 1) return fill(gettext("%(names)s wins!"), { names });
  const score = game.totals[game.winners[0]];
  return score ? fill(gettext("%(names)s scores %(score)s"), { names, score }) : gettext("The box is shut!");
}

/**
 * The format, and how far the game has got.
 * @param {State} state
 */
export function progressLine({ game, settings: { format } }) {
  const values = { number: game?.round ?? 1, rounds: format.rounds ?? 0, limit: game?.limit ?? 0 };
  if (format.kind === "tug") return gettext("The tug");
  if (format.kind === "knockout") return fill(gettext("Round %(number)s, out at %(limit)s"), values);
  if (format.kind === "race") return fill(gettext("Round %(number)s, ends at %(limit)s"), values);
  return fill(
    format.rounds ? gettext("Round %(number)s of %(rounds)s") : gettext("Round %(number)s"),
    values,
  );
}

/**
 * Changes exactly when the box passes to a new turn.
 * @param {State} state
 */
export const turnKey = ({ game, turn }) => (turn ? `${game?.number}/${game?.round}/${turn.player}` : "");
