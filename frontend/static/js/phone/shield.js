/** Guards against double taps: a tap that was meant for one screen must not land on the next. */

import { useLayoutEffect } from "../lib/preact.js";
import { TEMPO } from "../table/beats.js";

const DOUBLE_TAP_MS = 600;
const KEEPS_TAPPING_MS = 1200;
const FINGER_PX = 64;

const shield = Object.assign(document.createElement("div"), { className: "shield" });
let last = { x: 0, y: 0, at: Number.NEGATIVE_INFINITY, until: 0 };
let timer = 0;

function raise() {
  const ms = last.until - performance.now();
  if (ms <= 0) return;
  const [left, top, size] = [last.x - FINGER_PX / 2, last.y - FINGER_PX / 2, FINGER_PX].map(
    (px) => `${px}px`,
  );
  Object.assign(shield.style, { left, top, width: size, height: size });
  if (!shield.isConnected) document.body.append(shield);
  clearTimeout(timer);
  timer = setTimeout(() => shield.remove(), ms);
}

addEventListener("pointerdown", ({ clientX: x, clientY: y, target }) => {
  const at = performance.now();
  const again = at - last.at < KEEPS_TAPPING_MS * TEMPO && Math.hypot(x - last.x, y - last.y) < FINGER_PX / 2;
  last = { x, y, at, until: at + (again ? KEEPS_TAPPING_MS : DOUBLE_TAP_MS) * TEMPO };
  if (target === shield) raise();
});

/**
 * When `scene` changes, covers the spot that was last tapped until the tapping has paused.
 * @param {string} scene
 */
export const useShield = (scene) => useLayoutEffect(raise, [scene]);
