/** The turns in play, whether at one shared box or at a box each. */

/** @import {State, Turn} from "../lib/types.js" */

/** The clock that comes with playing together, where one absent player would hold up a whole room. */
export const TOGETHER_CLOCK_S = 60;

/** @param {State} state */
export const isTogether = ({ settings }) => settings.format.play === "together";

/** @type {(state: State) => Turn[]} */
export const turnsOf = ({ turn, turns, round }) =>
  turn ? [turn] : (round?.seats ?? []).flatMap((seat) => turns[seat] ?? []);

/**
 * People who share a phone play their boxes one after another, in the order in which their clocks run out.
 * @type {(state: State, you: string[]) => Turn | null}
 */
export function ownTurn(state, you) {
  const own = turnsOf(state)
    .filter(({ player }) => you.includes(player))
    .sort((a, b) => (a.deadline ?? 0) - (b.deadline ?? 0));
  return own.find((turn) => !turn.stand_in) ?? own[0] ?? null;
}

/**
 * A key that identifies a turn for as long as it lasts.
 * @type {(state: State, turn: Turn | null) => string}
 */
export const turnKey = ({ game }, turn) => (turn ? `${game?.number}/${game?.round}/${turn.player}` : "");

/**
 * Whether a phone should announce a cue. When all play together, only its own box and others' shut boxes.
 * @type {(view: import("./store.js").View, cue: import("../lib/types.js").Cue) => boolean}
 */
export const concerns = ({ boxes, you }, cue) =>
  !("player" in cue && cue.player && cue.player in boxes) ||
  you.includes(cue.player) ||
  (cue.type === "turn_ended" && cue.reason === "shut_box");
