/** Splits an update into beats: the timed steps in which it is shown, so that no result precedes its dice. */

import { isTogether } from "./turns.js";

/**
 * @import {Cue, State, TableEvent} from "../lib/types.js"
 * @import {View} from "./store.js"
 * @typedef {{events: TableEvent[], before: State, state: State}} Update
 *
 * @typedef {object} Beat
 * @property {Partial<View>} show
 * @property {Cue[]} cues
 * @property {number} ms How long it is held.
 * @property {boolean} [yields] It ends as soon as this phone's player moves.
 */

/** Scales every presentational delay. Browser tests lower it, or each of their rolls would take 1.5 s. */
export const TEMPO = Number(Reflect.get(window, "shutboxTempo") ?? 1);

const TUMBLE_MS = 650;
const REST_MS = 850;
const FLIP_MS = 500;
const TURN_END_MS = 1700;
const SHUT_BOX_MS = 2600;
const RESULT_MS = 4500;
const EXITS_MS = 6500;

/**
 * The first cue of one of these types.
 * @template {Cue["type"]} Type
 * @param {Cue[]} cues
 * @param {Type[]} types
 */
export const find = (cues, ...types) =>
  /** @type {Extract<Cue, {type: Type}> | undefined} */ (
    cues.find((cue) => types.some((type) => type === cue.type))
  );

/**
 * The beats of one box: the roll, the end of the turn, and last the new state.
 * @param {TableEvent[]} events
 * @param {State} state
 * @param {string | undefined} seat Whose box it is. A seat that leaves while waiting ends a turn too.
 * @param {number} haste The share of its usual time that each beat gets. A roll rests in full unless it is 0.
 * @returns {Beat[]}
 */
export function boxBeats(events, state, seat, haste) {
  const rolled = find(events, "rolled");
  const told = 1 + events.findIndex((event) => event.type === "turn_ended" && event.player === seat);
  const ended = events[told - 1];
  const ending = ended?.type === "turn_ended" && ended.reason !== "scored" ? ended : null;
  const rest = haste && REST_MS;
  /** @type {Beat[]} */
  const beats = [];
  if (rolled) {
    const ms = TUMBLE_MS * haste;
    /** @type {Cue[]} */
    const cues = [{ type: "thrown", player: rolled.player }];
    beats.push({ show: { dice: rolled.dice, tumbling: ms, result: false, final: null }, cues, ms });
  }
  if (ending) {
    const ms = Math.max(rest, (ending.reason === "shut_box" ? SHUT_BOX_MS : TURN_END_MS) * haste);
    beats.push({ show: { tumbling: 0, ending }, cues: events.slice(0, told), ms });
  }
  const cues = events.slice(ending ? told : 0);
  return [...beats, { show: { state, tumbling: 0 }, cues, ms: rolled && !ending ? rest : 0, yields: true }];
}

/**
 * The beats of the table's lane, including those of the shared box if there is one.
 * @type {(update: Update, haste: number) => Beat[]}
 */
export function tableBeats({ events, before, state }, haste) {
  const beats = boxBeats(events, state, before.turn?.player, haste);
  const last = beats[beats.length - 1];
  const { show } = last;
  show.ending = null;
  show.flipped = beats.length === 1 ? (find(events, "shut")?.tiles ?? null) : null;
  // Hold the shut tiles on show, or a computer's next roll would at once hide which it chose.
  if (show.flipped && haste) last.ms = FLIP_MS;
  if (state.turn?.roll) show.dice = state.turn.roll;
  else if (find(events, "turn_started", "game_ended")) show.dice = null;
  if (find(events, "round_began", "game_started", "round_reopened")) Object.assign(show, NO_RESULT);
  if (!find(events, "round_ended")) return beats;

  const ending = beats.find((beat) => beat.show.ending)?.show.ending;
  const dice = find(events, "rolled")?.dice ?? before.turn?.roll ?? null;
  show.result = true;
  show.final = ending ? { player: ending.player, open: ending.open, dice, ending } : finalBox(state);
  if (state.game?.over) return beats;
  last.ms = (state.last_round?.out.length ? EXITS_MS : RESULT_MS) * haste;
  // At a shared box the result stays until the next roll. When all play together, it is cleared on a timer.
  return isTogether(state) ? [...beats, { show: NO_RESULT, cues: [], ms: 0 }] : beats;
}

const NO_RESULT = { result: false, final: null };

/**
 * The shared box as the latest round left it, for a screen that did not see it happen.
 * @type {(state: State) => View["final"]}
 */
export function finalBox(state) {
  const [player, open] = Object.entries(state.last_round?.boxes ?? {}).pop() ?? [];
  return player && open && !isTogether(state) ? { player, open, dice: null, ending: null } : null;
}
