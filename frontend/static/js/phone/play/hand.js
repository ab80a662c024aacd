/** The box that this phone shows: the one that everyone shares, or else its own player's. */

import { isTogether, ownTurn } from "../../table/turns.js";

/**
 * @typedef {import("../../table/boxes.js").Tray & {
 *   turn: import("../../lib/types.js").Turn | null, open: number[], result: boolean}} Hand
 *   With `result`, the last round's result lies on the baize.
 */

/**
 * Null for someone with no part in a round that is played together.
 * @type {(table: import("../context.js").Table) => Hand | null}
 */
export function handOf({ state, view }) {
  if (!isTogether(state)) {
    const { dice, tumbling, ending, final } = view;
    const result = view.result && !dice;
    const open = ending?.open ?? (result ? final?.open : null) ?? state.turn?.open ?? [];
    return { turn: state.turn, open, dice, tumbling, ending, result };
  }
  const turn = ownTurn(state, view.you);
  const played = Object.keys(view.boxes).filter((seat) => view.you.includes(seat));
  const box = view.boxes[turn?.player ?? ""] ?? view.boxes[played.pop() ?? ""];
  if (view.result) {
    const open = box?.open ?? turn?.open;
    return open ? { turn, open, dice: null, tumbling: 0, ending: null, result: true } : null;
  }
  const untouched = !box?.dice && !box?.done && !turn?.can_undo;
  return box ? { ...box, turn, result: untouched && state.last_round !== null } : null;
}
