/** Playing without a touch screen. */

import { useLayoutEffect } from "../../lib/preact.js";

/** @import {Moves} from "./turn.js" */

/** The top row of a keyboard is a rack of twelve tiles. */
const TILE_KEYS = [..."1234567890-="];

/**
 * These work only while the focus is in the play area, so they cannot fire from a form or by dictation.
 * @type {(event: KeyboardEvent, moves: Moves, dice: number[]) => void}
 */
export function onKey(event, moves, dice) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const key = event.key.toLowerCase();
  const tile = TILE_KEYS.indexOf(key) + 1;
  if (moves.payable?.includes(tile)) moves.pick(tile);
  else if (key === "r") moves.roll?.(2);
  else if (key === "o" && dice.includes(1)) moves.roll?.(1);
  else if (key === "u") moves.undo?.();
  else if (key === "h") moves.askHint?.();
}

/**
 * Put the focus on the next thing to do, unless the player has taken it elsewhere.
 * @param {{current: HTMLElement | null}} area
 * @param {string} phase
 */
export function useFocusOnMove(area, phase) {
  useLayoutEffect(() => {
    const focused = document.activeElement;
    if (phase === "wait" || (focused !== document.body && !area.current?.contains(focused))) return;
    const target = area.current?.querySelector(
      phase === "pay" ? ".tile.payable" : ".actions [data-dice='2']",
    );
    if (target instanceof HTMLElement) target.focus({ preventScroll: true });
  }, [phase]);
}
