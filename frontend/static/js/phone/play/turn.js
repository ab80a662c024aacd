/** The player's side of a turn: the tiles picked so far, and the moves that can be made now. */

import { useState } from "../../lib/preact.js";
import { turnKey } from "../../table/story.js";

/**
 * @typedef {import("../../lib/types.js").Hint} Hint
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

/** @param {import("../context.js").Table} table */
export function useTurn({ state, view, store, act }) {
  const { turn, settings, door } = state;
  const position = `${turnKey(state)}/${turn?.open}/${turn?.roll}`;
  const [picked, setPicked] = useUntilChanged(position, /** @type {number[]} */ ([]));
  const [hint, setHint] = useUntilChanged(position, /** @type {Hint | "asked" | null} */ (null));
  const [sent, setSent] = useUntilChanged(`${turnKey(state)}/${turn?.step}`, false);

  const mine = turn !== null && view.you.includes(turn.player) && !turn.stand_in && !door.paused;
  const free = mine && !sent && !view.tumbling && !view.ending;
  const ways = turn?.ways.filter((way) => picked.every((tile) => way.includes(tile))) ?? [];

  /** @type {(type: string, fields?: object) => Promise<void>} */
  async function move(type, fields) {
    setSent(true);
    store.hurry();
    if (await act(type, { step: turn?.step, ...fields })) return;
    setSent(false);
    setPicked([]);
  }

  /**
   * No way is part of another, so the tile that completes one can shut it. Undo is there for a slip.
   * @param {number[]} tiles
   */
  function choose(tiles) {
    setPicked(tiles);
    const whole = turn?.ways.some(
      (way) => way.length === tiles.length && way.every((tile) => tiles.includes(tile)),
    );
    if (whole) move("shut", { tiles });
  }

  async function askHint() {
    setHint("asked");
    setHint((await act("hint", { step: turn?.step }))?.hint ?? null);
  }

  const paying = free && turn.roll !== null;
  const undo = picked.length ? () => setPicked([]) : turn?.can_undo ? () => move("undo") : null;
  const hasChoice = paying || (free && turn.dice.length > 1);
  return {
    mine,
    picked,
    phase: paying ? "pay" : free ? "roll" : "wait",
    payable: paying ? ways.flat() : null,
    hint: free && hint !== "asked" ? hint : null,
    thinking: hint === "asked",
    hintsOn: settings.hints ?? !(settings.stakes.round || settings.stakes.game),
    roll: free && !paying ? (/** @type {number} */ dice) => move("roll", { dice }) : null,
    pick: (/** @type {number} */ tile) =>
      choose(picked.includes(tile) ? picked.filter((other) => other !== tile) : [...picked, tile]),
    choose,
    undo: free ? undo : null,
    askHint: hasChoice && !hint ? askHint : null,
  };
}
