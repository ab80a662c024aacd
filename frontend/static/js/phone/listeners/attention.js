/** Gets the player's attention when the box comes to them. */

import { playCue } from "../../table/sounds.js";
import { turnKey, turnLine } from "../../table/story.js";

const BUZZ_MS = [120, 60, 120];

/** @param {import("../../table/store.js").TableStore} store */
export function callAttention(store) {
  let called = "";
  store.on("cue", playCue);
  store.on("view", () => {
    const { state, you } = store.view;
    if (!state) return;
    const mine = state.turn !== null && you.includes(state.turn.player) && !state.turn.stand_in;
    document.title = `${mine ? `🎲 ${turnLine(state, you)}` : state.code} · Shutbox`;
    if (mine && turnKey(state) !== called) {
      playCue({ type: "your_turn" });
      // Chromium logs an error for a buzz before the first tap.
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
    }
    called = turnKey(state);
  });
}
