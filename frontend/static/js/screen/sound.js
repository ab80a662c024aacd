/** The room hears the table through the big screen. */

import { gettext } from "../lib/i18n.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { canSound, playCue, setMuted, tune } from "../table/sounds.js";

/** The least gap between two sounds of one kind, since forty boxes at once would be a din. */
const CROWD_GAP_MS = { thrown: 700, shut: 250, turn_ended: 1500 };
const FEW_BOXES = 4;

/** In hertz. */
const TUNES = {
  start: [392, 523, 659],
  round: [523, 659, 784],
  exits: [392, 370, 349, 330, 262],
  tieBreak: [440, 466, 440, 466, 440, 587],
  bell: [1319, 1319, 1319, 1319],
  game: [392, 523, 659, 784, 784, 659, 784, 1047, 1047, 1047],
};

/**
 * The tune for a cue. A round's end has none if the game's end or a tie-break follows with its own.
 * @type {(cue: import("../lib/types.js").Cue, state: import("../lib/types.js").State | null) => number[] | undefined}
 */
function tuneFor(cue, state) {
  if (cue.type === "game_started") return TUNES.start;
  if (cue.type === "tie_break_called") return TUNES.tieBreak;
  if (cue.type === "game_ended" && !cue.early) return TUNES.game;
  if (cue.type !== "round_ended" || !state?.round || state.round.tie_break) return undefined;
  return cue.out.length ? TUNES.exits : TUNES.round;
}

export const ringBell = () => canSound() && tune(TUNES.bell);

/** @param {import("../table/store.js").TableStore} store */
export function playSounds(store) {
  /** @type {Record<string, number>} */
  const played = {};
  store.on("cue", (cue) => {
    const crowd = Object.keys(store.view.boxes).length > FEW_BOXES;
    const gap = CROWD_GAP_MS[/** @type {keyof typeof CROWD_GAP_MS} */ (cue.type)];
    if (crowd && gap) {
      if (
        (cue.type === "turn_ended" && cue.reason === "no_way") ||
        performance.now() - played[cue.type] < gap
      )
        return;
      played[cue.type] = performance.now();
    }
    const pitches = tuneFor(cue, store.view.state);
    if (pitches && canSound()) tune(pitches);
    else playCue(cue);
  });
}

/** Browsers allow sound only after a click. The button has the focus, so a remote control's OK will do. */
export function SoundButton() {
  const [on, setOn] = useState(false);
  useEffect(() => {
    const timer = setInterval(() => setOn(canSound()), 500);
    return () => clearInterval(timer);
  }, []);
  /** @param {Event} event */
  function onClick(event) {
    setMuted(on);
    setOn(!on);
    if (!on) /** @type {HTMLElement} */ (event.target).blur();
  }
  const label = on ? gettext("Turn the sound off") : gettext("Turn the sound on");
  return h(
    "button",
    { type: "button", class: on ? "tv-sound timed on" : "tv-sound timed", autofocus: true, onClick },
    label,
  );
}
