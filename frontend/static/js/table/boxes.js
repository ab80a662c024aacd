/** The view of a round played together: each seat's box as far as its own lane in the pacer has played. */

/**
 * @import {State} from "../lib/types.js"
 * @typedef {Pick<import("./store.js").View, "dice" | "tumbling" | "ending">} Tray
 * @typedef {import("../lib/types.js").Game["standing"]["marks"]} Marks
 * @typedef {Tray & {open: number[], done: boolean}} SeatBox
 */

/** @type {Tray} */
export const EMPTY_TRAY = { dice: null, tumbling: 0, ending: null };

/**
 * The state with each held seat rolled back, so that no score reveals a roll that is still being animated.
 * @type {(state: State, held: Map<string, State>) => State}
 */
export function heldBack(state, held) {
  const { game, round } = state;
  if (!held.size || !game || !round) return state;
  /** @type {<T>(part: (state: State) => Record<string, T> | undefined) => Record<string, T>} */
  function mixed(part) {
    const bySeat = { ...part(state) };
    for (const [seat, earlier] of held) {
      const value = part(earlier)?.[seat];
      if (value === undefined) delete bySeat[seat];
      else bySeat[seat] = value;
    }
    return bySeat;
  }
  const scores = mixed(({ round }) => round?.scores);
  const shown = Object.values(scores);
  // What follows from every seat's score is shown as it was for the seat that is furthest behind.
  const scored = (/** @type {State} */ { round }) => Object.keys(round?.scores ?? {}).length;
  const earliest = [...held.values()].reduce((a, b) => (scored(b) < scored(a) ? b : a)).game ?? game;
  return {
    ...state,
    turns: mixed(({ turns }) => turns),
    round: {
      ...round,
      scores,
      boxes: mixed(({ round }) => round?.boxes),
      to_beat: shown.length ? Math.min(...shown) : null,
    },
    game: {
      ...game,
      totals: mixed(({ game }) => game?.totals),
      stage: game.stage && {
        ...game.stage,
        totals: mixed(({ game }) => game?.stage?.totals),
        going: earliest.stage?.going ?? [],
      },
      standing: { ...game.standing, to_beat: earliest.standing.to_beat, marks: marksAsShown(state, held) },
    },
  };
}

/**
 * The standing's marks, without the scores that held seats have yet to be shown making. Such a seat still has
 * a round in hand, which counts as the current par.
 * @type {(state: State, held: Map<string, State>) => Marks}
 */
function marksAsShown({ game, round }, held) {
  const marks = { ...game?.standing.marks };
  for (const [seat, earlier] of held) {
    const { marks: before = {}, par = null } = earlier.game?.standing ?? {};
    if (seat in (earlier.round?.scores ?? {}) || !(seat in (round?.scores ?? {}))) continue;
    const mark = before[seat];
    if (mark) marks[seat] = [mark[0], Number(mark[1]) - (par ?? 0) + (game?.standing.par ?? 0), mark[2]];
    else delete marks[seat];
  }
  return marks;
}

/**
 * @param {State} state
 * @param {boolean} result The round that has just ended is still on show.
 * @param {Map<string, Tray>} trays
 * @param {Record<string, SeatBox>} before A box that has not changed stays the same object.
 * @returns {Record<string, SeatBox>}
 */
export function boxesOf(state, result, trays, before) {
  const past = result || !state.round;
  const round = past ? state.last_round : state.round;
  const boxes = (round?.seats ?? []).map((seat) => {
    const turn = past ? undefined : state.turns[seat];
    const { dice, tumbling, ending } = trays.get(seat) ?? { ...EMPTY_TRAY, dice: turn?.roll ?? null };
    const open = ending?.open ?? turn?.open ?? round?.boxes[seat] ?? [];
    const box = { dice, tumbling, ending, open, done: !turn || ending !== null };
    return [seat, JSON.stringify(box) === JSON.stringify(before[seat]) ? before[seat] : box];
  });
  return Object.fromEntries(boxes);
}
