/** This phone's part in fair dice: a salt of its own for each game, and a note of what it saw. */

import { randomHex } from "../../lib/api.js";
import { followCode, forgetGame, notesOn, rollKey, witness } from "../../lib/witness.js";
import { isTogether } from "../../table/turns.js";
import { inPlay } from "../context.js";

/**
 * @param {import("../../table/store.js").TableStore} store
 * @returns {() => Promise<unknown>} Settles once the salt for the coming game has been answered.
 */
export function keepDiceFair(store) {
  /** @type {import("../../lib/types.js").State | null} */
  let before = null;
  let salted = { commitment: "", answered: /** @type {Promise<unknown>} */ (Promise.resolve()) };

  function salt() {
    const state = store.latest;
    if (!state || inPlay(state) || !store.view.you.length || state.settings.real_dice) return salted.answered;
    const { commitment, restored } = state;
    if (salted.commitment === commitment) return salted.answered;
    const number = (state.game?.number ?? 0) + 1;
    if (notesOn(state.code, number).some((seen) => seen.salt && seen.commitment === commitment))
      return salted.answered;
    const value = randomHex(16);
    const answered = store.send("salt", { value }).then(
      () => witness({ code: store.connection.code, number, commitment, restored }, { salt: value }),
      () => {}, // The game began first, and goes ahead on the other phones' salts.
    );
    salted = { commitment, answered };
    return answered;
  }

  store.on("frame", (frame) => {
    const state = store.latest;
    if (!state || !("version" in frame)) return;
    if (before && before.code !== state.code) followCode(before.code, state.code);
    for (const event of frame.type === "update" ? frame.events : []) {
      // The roll that ends a game arrives with the next game's commitment.
      if (event.type !== "rolled" || !before?.game) continue;
      const { player, n, dice } = event;
      // When all play together there are too many rolls to store, so keep only this phone's.
      if (isTogether(before) && !store.view.you.includes(player)) continue;
      const roll = { key: rollKey(before.settings, { player, n }), dice };
      witness({ ...before, code: state.code, number: before.game.number }, { roll });
    }
    if (state.commitment !== before?.commitment) {
      witness({ ...state, number: (state.game?.number ?? 0) + (inPlay(state) ? 0 : 1) });
    }
    // Reopening a real box's game takes back the seed that had been promised for the next.
    if (state.game && state.settings.real_dice && inPlay(state) && !(before && inPlay(before)))
      forgetGame(state.code, state.game.number + 1);
    before = state;
    salt();
  });
  return salt;
}
