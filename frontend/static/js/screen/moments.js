/** What passes across the screen and goes: the cheer for a shut box, and the room's reactions. */

import { gettext } from "../lib/i18n.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { REACTIONS } from "../table/reactions.js";
import { nameOf } from "../table/story.js";

/**
 * @typedef {import("../table/store.js").TableStore} TableStore
 * @typedef {import("../lib/types.js").TableEvent} TableEvent
 */

const CHEER_MS = 4500;
const REACTION_MS = 3500;
// Where reactions rise, across the box. The middle is left to the dice.
const LANES = [3, 85, 16, 72];
const CONFETTI = 48;

/**
 * The cues that `wanted` picks out, each kept for `ms` and numbered.
 * @type {(store: TableStore, wanted: (cue: TableEvent) => boolean, ms: number) => TableEvent[]}
 */
function useRecent(store, wanted, ms) {
  const [recent, setRecent] = useState(/** @type {TableEvent[]} */ ([]));
  useEffect(() => {
    let serial = 0;
    return store.on("cue", (cue) => {
      if (!wanted(cue)) return;
      const kept = { ...cue, serial: serial++ };
      setRecent((others) => [...others, kept]);
      setTimeout(() => setRecent((all) => all.filter((other) => other !== kept)), ms);
    });
  }, [store, wanted, ms]);
  return recent;
}

/** @param {TableEvent} cue */
const isShutBox = (cue) => cue.type === "turn_ended" && !cue.open.length;

/** @param {TableEvent} cue */
const isReaction = (cue) => cue.type === "reaction" && cue.reaction in REACTIONS;

/** @param {{store: TableStore, state: import("../lib/types.js").State}} props */
export function Cheer({ store, state }) {
  const shut = useRecent(store, isShutBox, CHEER_MS).at(-1);
  if (!shut) return null;
  // Steps of the golden angle scatter the pieces evenly, and the same way at each redraw.
  const confetti = Array.from({ length: CONFETTI }, (_, piece) =>
    h("i", {
      style: { "--across": (piece * 0.618) % 1, "--lag": (piece * piece * 0.37) % 1, "--hue": piece * 47 },
    }),
  );
  return h(
    "div",
    { class: "cheer", key: shut.serial, style: { "--lasts": `${CHEER_MS}ms` } },
    confetti,
    h(
      "div",
      { class: "cheer-sign wood" },
      h("bdi", { class: "cheer-name" }, nameOf(state, shut.player)),
      h("p", { class: "cheer-words" }, gettext("Shut the box!")),
    ),
  );
}

/** @param {{store: TableStore, state: import("../lib/types.js").State}} props */
export function Reactions({ store, state }) {
  const reactions = useRecent(store, isReaction, REACTION_MS).slice(-2 * LANES.length);
  return h(
    "div",
    { class: "tv-reactions", style: { "--lasts": `${REACTION_MS}ms` } },
    reactions.map(({ serial, reaction, player }) =>
      h(
        "p",
        { key: serial, style: { "--place": `${LANES[serial % LANES.length]}%` } },
        h("span", null, REACTIONS[reaction].emoji),
        h("bdi", null, nameOf(state, player)),
      ),
    ),
  );
}
