/** Gets the player's attention when the box comes to them. */

import { playCue } from "../../table/sounds.js";
import { turnLine } from "../../table/story.js";
import { concerns, ownTurn, turnKey } from "../../table/turns.js";

const BUZZ_MS = [120, 60, 120];

/** @param {import("../../table/store.js").TableStore} store */
export function callAttention(store) {
  let called = "";
  store.on("cue", (cue) => concerns(store.view, cue) && playCue(cue));
  store.on("view", () => {
    const { state, you } = store.view;
    if (!state) return;
    const turn = ownTurn(state, you);
    const mine = turn !== null && !turn.stand_in;
    document.title = `${mine ? `🎲 ${turnLine(state, you, turn)}` : (state.name ?? state.code)} · Shutbox`;
    if (mine && turnKey(state, turn) !== called) {
      playCue({ type: "your_turn" });
      // Chromium logs an error for a buzz before the first tap.
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
    }
    called = turnKey(state, turn);
  });
}
