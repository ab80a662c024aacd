/** Who is winning the game: the places, the crown and the words for them, all from the referee's standing. */

import { fill, gettext, ngettext, number } from "../lib/i18n.js";
import { placeName } from "../table/story.js";

/**
 * @import {Game, State} from "../lib/types.js"
 * @typedef {[number, number, number]} Mark A seat's tier, figure and tie-break. Lower is better.
 */

/** @param {Game} game */
const marksOf = (game) => /** @type {Record<string, Mark>} */ (game.standing.marks);

/** @type {(a: Mark, b: Mark) => number} */
const compare = (a, b) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2];

/** @type {(mark?: Mark) => boolean} */
const isOut = (mark) => mark !== undefined && mark[0] > 0;

/**
 * Each seat's place in the game. A seat that has yet to score has none, nor has any in a game ended early.
 * @type {(state: State) => Record<string, number>}
 */
export function placesOf({ game }) {
  if (!game || game.early) return {};
  if (game.over) return game.places;
  const ranked = Object.entries(marksOf(game)).sort(([, a], [, b]) => compare(a, b));
  /** @type {Record<string, number>} */
  const places = {};
  for (const [index, [seat, mark]] of ranked.entries()) {
    const above = ranked[index - 1];
    places[seat] = above && !compare(above[1], mark) ? places[above[0]] : index + 1;
  }
  return places;
}

/**
 * The seats that lead. Nobody does in a solo game, or while all who are still in are level.
 * @type {(state: State, places?: Record<string, number>) => string[]}
 */
export function crowned(state, places = placesOf(state)) {
  const { game } = state;
  const seats = Object.keys(game?.totals ?? {});
  if (!game || seats.length < 2) return [];
  if (game.over) return [...game.winners];
  const leaders = seats.filter((seat) => places[seat] === 1);
  const stillIn = seats.filter((seat) => !isOut(marksOf(game)[seat]));
  return leaders.length > 1 && leaders.length >= stillIn.length ? [] : leaders;
}

/**
 * Whether a seat has yet to play a round that others have played. Its mark then allows for an ordinary turn.
 * @type {(state: State, seat: string) => boolean}
 */
export const hasRoundInHand = ({ game, round }, seat) =>
  Boolean(game && game.standing.par !== null && round?.seats.includes(seat) && !(seat in round.scores));

/**
 * How many places each seat gained in the latest round. A fall is negative.
 * @type {(state: State) => Record<string, number>}
 */
export function climbs({ last_round: round }) {
  const before = round?.places_before ?? {};
  const placedTwice = Object.entries(round?.places ?? {}).filter(([seat]) => seat in before);
  return Object.fromEntries(placedTwice.map(([seat, place]) => [seat, before[seat] - place]));
}

/**
 * The distance to the best rival who is still in: "8 behind", "1 round ahead", or nothing if they are level.
 * @type {(state: State, seat: string) => string}
 */
export function gapWords(state, seat) {
  const { game, round } = state;
  const own = game ? marksOf(game)[seat] : undefined;
  if (!game || game.over || round?.tie_break || !own || isOut(own)) return "";
  const [{ by }, marks] = [game.standing, marksOf(game)];
  const rivals = Object.keys(marks).filter((other) => other !== seat && !isOut(marks[other]));
  if (!rivals.length || by === "tug") return "";
  const rival = rivals.reduce((best, other) => (compare(marks[other], marks[best]) < 0 ? other : best));
  const behind = own[1] > marks[rival][1];
  const size = Math.abs(own[1] - marks[rival][1]);
  if (by === "wins") {
    const count = Math.ceil(size);
    const line = behind
      ? ngettext("%(gap)s round behind", "%(gap)s rounds behind", count)
      : ngettext("%(gap)s round ahead", "%(gap)s rounds ahead", count);
    return size ? fill(line, { gap: number(size, 2) }) : "";
  }
  const [exactly, roughly] = behind
    ? [gettext("%(gap)s behind"), gettext("about %(gap)s behind")]
    : [gettext("%(gap)s ahead"), gettext("about %(gap)s ahead")];
  const estimated = hasRoundInHand(state, seat) !== hasRoundInHand(state, rival);
  return Math.round(size) ? fill(estimated ? roughly : exactly, { gap: number(size) }) : "";
}

/**
 * "6th of 30", or "joint 6th of 30".
 * @type {(places: Record<string, number>, seat: string, count?: number) => string}
 */
export function placeWords(places, seat, count = Object.keys(places).length) {
  const shared = Object.values(places).filter((place) => place === places[seat]).length > 1;
  const line = shared ? gettext("joint %(place)s of %(count)s") : gettext("%(place)s of %(count)s");
  return fill(line, { place: placeName(places[seat]), count });
}

/**
 * "6th of 30, 8 behind". Empty for a seat with no place or no rival.
 * @type {(state: State, seat: string, places?: Record<string, number>) => string}
 */
export function placeAndGap(state, seat, places = placesOf(state)) {
  const count = Object.keys(state.game?.totals ?? {}).length;
  if (count < 2 || !(seat in places)) return "";
  const [place, gap] = [placeWords(places, seat, count), gapWords(state, seat)];
  return gap ? fill(gettext("%(place)s, %(gap)s"), { place, gap }) : place;
}

/**
 * The same, saying so if the seat has a round in hand.
 * @type {typeof placeAndGap}
 */
export function standingWords(state, seat, places) {
  const standing = placeAndGap(state, seat, places);
  return standing && hasRoundInHand(state, seat)
    ? fill(gettext("%(standing)s, with a round in hand"), { standing })
    : standing;
}
