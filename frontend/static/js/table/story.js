/** What happened at the table, in sentences. */

import { fill, gettext, language, list, ngettext, pgettext } from "../lib/i18n.js";
import { formatOf } from "../rules/formats.js";
import { LEVELS } from "../rules/levels.js";

/** @import {State, Turn, TurnEnded} from "../lib/types.js" */

const NAMES_SAID = 4;

/** @type {(numbers: number[]) => number} */
export const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/**
 * The server names a computer for its level, as "Hard" or "Hard 2", which says little to a newcomer.
 * @param {Pick<import("../lib/types.js").Player, "name" | "level">} player
 */
export function shownName({ name, level }) {
  const [given, number] = (level && name.match(new RegExp(`^${level}(?: (\\d+))?$`, "i"))) || [];
  if (!level || !given) return name || gettext("A former player");
  const line = number ? gettext("%(level)s computer %(number)s") : gettext("%(level)s computer");
  return fill(line, { level: LEVELS[level].name, number });
}

/** @type {(state: State, id: string | null) => string} */
export const nameOf = (state, id) =>
  id === "kitty"
    ? (state.door.kitty ?? gettext("The kitty"))
    : shownName(state.players.find((player) => player.id === id) ?? { name: "", level: null });

/** @type {(state: State, ids: string[], most?: number) => string} */
export function someNames(state, ids, most = NAMES_SAID) {
  const named = ids.length > most ? ids.slice(0, most - 1) : ids;
  const count = ids.length - named.length;
  const others = count ? [fill(ngettext("%(count)s other", "%(count)s others", count), { count })] : [];
  return list([...named.map((id) => nameOf(state, id)), ...others]);
}

/** @type {(state: State, ids: string[]) => string} */
export const namesOf = (state, ids) => someNames(state, ids, ids.length);

/** @param {number} place */
export function placeName(place) {
  /** @type {Record<string, string>} */
  const forms = {
    one: pgettext("place, of the ordinal form “one”", "%(place)sst"),
    two: pgettext("place, of the ordinal form “two”", "%(place)snd"),
    few: pgettext("place, of the ordinal form “few”", "%(place)srd"),
  };
  const form = new Intl.PluralRules(language, { type: "ordinal" }).select(place);
  return fill(forms[form] ?? pgettext("place, of any other ordinal form", "%(place)sth"), { place });
}

/** @type {(state: State, you: string[], turn: Turn) => string} */
export function turnLine(state, you, turn) {
  const name = nameOf(state, turn.player);
  if (!you.includes(turn.player)) return fill(gettext("%(name)s is at the box"), { name });
  return you.length > 1 ? fill(gettext("Your turn, %(name)s"), { name }) : gettext("Your turn");
}

/** @type {(state: State, player: string, dice: number[]) => string} */
export function rollLine(state, player, dice) {
  const line =
    dice.length > 1 ? gettext("%(name)s rolls %(dice)s: %(total)s.") : gettext("%(name)s rolls %(total)s.");
  return fill(line, { name: nameOf(state, player), dice: list(dice), total: sum(dice) });
}

/** @type {(state: State, turn: Turn) => string} */
export const needsLine = (state, { player, needs }) =>
  fill(gettext("%(name)s needs %(total)s"), {
    name: nameOf(state, player),
    total: list(needs, "disjunction"),
  });

/**
 * Why a turn ended.
 * @param {State} state
 * @param {TurnEnded} ending
 * @param {number[] | null} [dice] The roll that ended it.
 */
export function endingLine(state, { player, reason, score, open }, dice) {
  const values = { name: nameOf(state, player), score, total: sum(dice ?? []) };
  if (reason === "shut_box") return fill(gettext("%(name)s shuts the box!"), values);
  if (reason === "reopened") return fill(gettext("%(name)s opens every tile!"), values);
  const { scored } = state.offers;
  if (reason === "left") {
    return fill(
      scored ? gettext("%(name)s has left, and scores %(score)s.") : gettext("%(name)s has left."),
      values,
    );
  }
  const outcome = scored ? gettext("%(name)s scores %(score)s.") : gettext("The box changes hands.");
  if (reason !== "no_way") return fill(outcome, values);
  return `${noWayLine(state, dice, open)} ${fill(outcome, values)}`;
}

/**
 * The tile that a house rule puts first, while no tile has been shut.
 * @type {(state: State, open: number[]) => number | null}
 */
export const dueFirst = ({ settings: { rules } }, open) =>
  open.length === (rules.start?.length ?? rules.tiles) ? (rules.first ?? null) : null;

/**
 * Why a roll cannot be paid. It names the house rule, since open tiles may well add up to the roll.
 * @type {(state: State, dice?: number[] | null, open?: number[]) => string}
 */
export function noWayLine(state, dice, open = []) {
  const { unlucky, pay } = state.settings.rules;
  const [total, tile] = [sum(dice ?? []), dueFirst(state, open)];
  if (!dice) return gettext("No tiles pay that roll.");
  if (total === unlucky) return fill(gettext("Unlucky %(total)s!"), { total });
  if (tile) return fill(gettext("The %(tile)s must go first, and this roll cannot shut it."), { tile });
  if (pay === "two_at_most")
    return fill(gettext("No way to make %(total)s with two tiles at most."), { total });
  if (pay !== "jackpot") return fill(gettext("No way to make %(total)s."), { total });
  const tiles = list([...new Set([...dice, total])], "disjunction");
  return fill(gettext("One tile a roll, and there is no %(tiles)s."), { tiles });
}

/** @type {(state: State, player: string, tiles: number[]) => string} */
export function flipLine(state, player, tiles) {
  const line = state.turn?.reopening
    ? gettext("%(name)s opens %(tiles)s.")
    : gettext("%(name)s shuts %(tiles)s.");
  return fill(line, { name: nameOf(state, player), tiles: list(tiles) });
}

/**
 * How the latest finished round came out.
 * @param {State} state
 */
export function roundLine(state) {
  const round = state.last_round;
  if (!round?.winners.length) return "";
  const { number, seats, scores, winners } = round;
  const values = { number, names: someNames(state, winners), score: scores[winners[0]] };
  if (!state.offers.scored) return fill(gettext("%(names)s wins the tug."), values);
  if (round.tie_break && winners.length > 1)
    return fill(gettext("Still level: %(names)s on %(score)s."), values);
  if (round.tie_break) return fill(gettext("%(names)s wins the tie-break with %(score)s."), values);
  if (winners.length > 1) return fill(gettext("Round %(number)s is a draw: %(names)s on %(score)s."), values);
  if (values.score === 0) return fill(gettext("%(names)s takes round %(number)s with a shut box!"), values);
  if (seats.length === 1) return fill(gettext("%(names)s scores %(score)s in round %(number)s."), values);
  return fill(gettext("%(names)s wins round %(number)s with %(score)s."), values);
}

/**
 * Who went out with the latest round. A winner who passed the limit along with the others is not named.
 * @param {State} state
 */
export function exitLine(state) {
  const { game, last_round: round } = state;
  const out = round?.out.filter((id) => !game?.winners.includes(id) && !game?.tied.includes(id)) ?? [];
  return (
    (game && out.length && formatOf(state.settings).exit?.(someNames(state, out), out.length, game)) || ""
  );
}

/** @param {State} state */
export function gameLine(state) {
  const game = state.game;
  if (!game?.over) return "";
  if (!game.winners.length) return gettext("The game ended early");
  const names = someNames(state, game.winners);
  if (game.winners.length > 1) return fill(gettext("A draw: %(names)s"), { names });
  if (Object.keys(game.totals).length > 1) return fill(gettext("%(names)s wins!"), { names });
  const score = game.totals[game.winners[0]];
  return score ? fill(gettext("%(names)s scores %(score)s"), { names, score }) : gettext("The box is shut!");
}

/** @param {State} state */
export function endedByLine(state) {
  const ended = state.game?.interventions.find(({ act }) => act === "end_game");
  return ended ? fill(gettext("%(name)s ended the game."), { name: nameOf(state, ended.by) }) : "";
}

/**
 * What decided a game that had rivals.
 * @param {State} state
 */
export function winReason({ game, last_round: round, settings }) {
  const { tally, won } = formatOf(settings);
  if (!game?.winners.length || !round || !tally || Object.keys(game.totals).length < 2) return "";
  const [winner] = game.winners;
  const score = round.scores[winner];
  if (round.tie_break && game.winners.length === 1 && round.winners.includes(winner))
    return fill(gettext("The lowest score in the tie-break: %(score)s"), { score });
  if (round.number > 1 || tally !== "wins") return won?.(game, winner) ?? "";
  return score ? fill(gettext("The lowest score: %(score)s"), { score }) : gettext("The box is shut!");
}

/**
 * The format, and how far the game has got.
 * @param {State} state
 */
export function progressLine({ game, round, last_round: last, settings }) {
  if (!game) return "";
  return (round ?? last)?.tie_break
    ? gettext("Tie-break")
    : formatOf(settings).progress(game, settings.format);
}
