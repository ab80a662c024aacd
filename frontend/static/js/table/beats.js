/** Cuts one update into the moments in which it is shown, so that no result comes before its dice. */

/**
 * @typedef {import("../lib/types.js").TableEvent} TableEvent
 * @typedef {import("./store.js").View} View
 * @typedef {{events: TableEvent[], state: import("../lib/types.js").State}} Update
 * @typedef {{show: Partial<View>, cues: TableEvent[], ms: number}} Beat
 */

/** The share of its length that each pause for show is held. Browser tests shorten it. */
export const TEMPO = Number(Reflect.get(window, "shutboxTempo") ?? 1);

const TUMBLE_MS = 650;
const TURN_END_MS = 1700;
const SHUT_BOX_MS = 2600;
const RESULT_MS = 2200;

/**
 * @param {Update} update
 * @param {number} tempo The share of its usual time that each beat gets.
 * @returns {Beat[]}
 */
export function beats({ events, state }, tempo) {
  /** @type {(...types: string[]) => TableEvent | undefined} */
  const find = (...types) => events.find((event) => types.includes(event.type));
  const [rolled, ended] = [find("rolled"), find("turn_ended")];
  /** @type {Beat[]} */
  const all = [];
  if (rolled) {
    const ms = TUMBLE_MS * tempo;
    all.push({ show: { dice: rolled.dice, tumbling: ms, result: false }, cues: [{ type: "thrown" }], ms });
  }
  // A seat that leaves while waiting ends a turn too, but not the one at the box.
  const atTheBox =
    ended && ended.reason !== "scored" && find("rolled", "shut", "turn_started", "round_ended");
  const told = ended && atTheBox ? events.indexOf(ended) + 1 : 0;
  if (ended && told) {
    const ms = (ended.reason === "shut_box" ? SHUT_BOX_MS : TURN_END_MS) * tempo;
    all.push({ show: { tumbling: 0, ending: ended }, cues: events.slice(0, told), ms });
  }
  /** @type {Partial<View>} */
  const show = { state, tumbling: 0, ending: null };
  if (state.turn?.roll) show.dice = state.turn.roll;
  else if (find("turn_started", "game_ended")) show.dice = null;
  if (find("round_began", "game_started")) show.result = false;
  if (find("round_ended")) show.result = true;
  all.push({ show, cues: events.slice(told), ms: show.result && state.turn ? RESULT_MS * tempo : 0 });
  return all;
}

/**
 * A screen that has fallen behind hurries, and one that is far behind skips the show.
 * @param {number} waiting How many updates are queued.
 */
export function tempoFor(waiting) {
  if (waiting > 24) return 0;
  return waiting > 8 ? 0.2 : waiting > 3 ? 0.5 : 1;
}
