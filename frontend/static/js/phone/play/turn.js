/** The player's side of a turn: the tiles picked so far, and the moves that can be made now. */

import { useState } from "../../lib/preact.js";
import { turnKey } from "../../table/turns.js";

/**
 * @import {Hint} from "../../lib/types.js"
 * @typedef {ReturnType<typeof useTurn>} Moves
 */

/**
 * A value that is forgotten when `key` changes.
 * @template T
 * @param {string} key
 * @param {T} fallback
 * @returns {[T, (value: T) => void]}
 */
function useUntilChanged(key, fallback) {
  const [kept, keep] = useState({ key, value: fallback });
  if (kept.key !== key) Object.assign(kept, { key, value: fallback });
  return [kept.value, (value) => keep({ key, value })];
}

/**
 * A shared phone changes hands whenever the turn comes to someone other than whoever last moved on it.
 * @param {string[]} own This phone's seats in the round.
 * @param {string | undefined} player
 */
function useHolder(own, player) {
  const [holder, setHolder] = useState(own[0]);
  return { passing: own.length > 1 && player !== holder, setHolder };
}

/**
 * @param {import("../context.js").Table} table
 * @param {import("./hand.js").Hand | null} hand
 */
export function useTurn({ state, view, store, act }, hand) {
  const turn = hand?.turn ?? null;
  const position = `${turnKey(state, turn)}/${turn?.open}/${turn?.roll}`;
  const [picked, setPicked] = useUntilChanged(position, /** @type {number[]} */ ([]));
  const [hint, setHint] = useUntilChanged(position, /** @type {Hint | "asked" | null} */ (null));
  const [sent, setSent] = useUntilChanged(`${turnKey(state, turn)}/${turn?.step}`, false);

  const mine = turn !== null && view.you.includes(turn.player) && !turn.stand_in && !state.door.paused;
  const free = mine && !sent && !hand?.tumbling && !hand?.ending;
  const own = state.round?.seats.filter((seat) => view.you.includes(seat)) ?? [];
  const { passing, setHolder } = useHolder(own, turn?.player);
  const ways = turn?.ways.filter((way) => picked.every((tile) => way.includes(tile))) ?? [];

  /** @param {{type: "roll", dice: number} | {type: "shut", tiles: number[]} | {type: "undo"}} made */
  async function move({ type, ...fields }) {
    if (!turn) return;
    setSent(true);
    setHolder(turn.player);
    store.hurry(turn.player);
    if (await act(type, { step: turn.step, by: turn.player, ...fields })) return;
    setSent(false);
    setPicked([]);
  }

  /**
   * Shuts the picked tiles as soon as they pay the roll. That is safe: no way to pay is a subset of another.
   * @param {number[]} tiles
   */
  function choose(tiles) {
    setPicked(tiles);
    const whole = turn?.ways.some(
      (way) => way.length === tiles.length && way.every((tile) => tiles.includes(tile)),
    );
    if (whole) move({ type: "shut", tiles });
  }

  async function askHint() {
    if (!turn) return;
    setHint("asked");
    setHint((await act("hint", { step: turn.step, by: turn.player }))?.hint ?? null);
  }

  const paying = free && turn.roll !== null;
  const undo = picked.length ? () => setPicked([]) : turn?.can_undo ? () => move({ type: "undo" }) : null;
  const hasChoice = paying || (free && turn.dice.length > 1);
  return {
    mine,
    passing: passing && free && !paying && !turn.can_undo,
    picked,
    phase: paying ? "pay" : free ? "roll" : "wait",
    payable: paying ? ways.flat() : null,
    hint: free && hint !== "asked" ? hint : null,
    thinking: hint === "asked",
    roll: free && !paying ? (/** @type {number} */ dice) => move({ type: "roll", dice }) : null,
    pick: (/** @type {number} */ tile) =>
      choose(picked.includes(tile) ? picked.filter((other) => other !== tile) : [...picked, tile]),
    choose,
    undo: free ? undo : null,
    askHint: hasChoice && !hint ? askHint : null,
  };
}
