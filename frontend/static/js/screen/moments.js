/** Passing overlays on the big screen: the cheer for a shut box, last orders, and the room's reactions. */

import { colourOf } from "../lib/colours.js";
import { gettext } from "../lib/i18n.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { isReaction, REACTIONS } from "../table/reactions.js";
import { useRecent } from "../table/store.js";
import { nameOf } from "../table/story.js";
import { ringBell } from "./sound.js";
import { lettered } from "./words.js";

/**
 * @import {Cue, TurnEnded} from "../lib/types.js"
 * @import {TableStore} from "../table/store.js"
 */

const CHEER_MS = 3500;
const BRIEF_CHEER_MS = 2500;
const LAST_ORDERS_MS = 5000;
const REACTION_MS = 3500;
// Where reactions rise, across the screen. The middle of the box is left to the dice.
const LANES = [3, 53, 11, 45];

/**
 * Counts from 0 to just below `count` and round again, starting afresh when `count` changes.
 * @type {(count: number, msAt: (index: number) => number) => number}
 */
export function useRotation(count, msAt) {
  const [turns, setTurns] = useState(0);
  useEffect(() => () => setTurns(0), [count]);
  useEffect(() => {
    if (count < 2) return;
    const timer = setTimeout(() => setTurns(turns + 1), msAt(turns % count));
    return () => clearTimeout(timer);
  }, [count, turns]);
  return turns % count;
}

/**
 * Steps of the golden angle scatter the pieces evenly, and the same way at each redraw.
 * @param {number} length
 */
export function confetti(length) {
  const pieces = Array.from({ length }, (_, piece) =>
    h("i", {
      style: { "--across": (piece * 0.618) % 1, "--lag": (piece * piece * 0.37) % 1, "--hue": piece * 47 },
    }),
  );
  return h("div", { class: "confetti" }, pieces);
}

/**
 * @param {Cue} cue
 * @returns {cue is TurnEnded}
 */
const isShutBox = (cue) => cue.type === "turn_ended" && !cue.open.length;

/**
 * A `brief` cheer keeps clear of the boxes that are still in play.
 * @param {{store: TableStore, state: import("../lib/types.js").State, brief: boolean}} props
 */
export function Cheer({ store, state, brief }) {
  const ms = brief ? BRIEF_CHEER_MS : CHEER_MS;
  const shut = useRecent(store, isShutBox, ms).slice(-1)[0];
  if (!shut) return null;
  const name = nameOf(state, shut.player);
  return h(
    "div",
    {
      class: brief ? "cheer brief" : "cheer whole",
      key: shut.serial,
      style: { "--lasts": `${ms}ms`, "--colour": colourOf(shut.player) },
    },
    confetti(48),
    h(
      "div",
      { class: "cheer-sign wood" },
      h("bdi", { class: "cheer-name fitted", style: lettered(name) }, name),
      h("p", { class: "cheer-words" }, gettext("Shut the box!")),
    ),
  );
}

/** @param {{called: boolean, playing: boolean}} props */
export function LastOrders({ called, playing }) {
  const [ringing, setRinging] = useState(false);
  useEffect(() => {
    setRinging(called);
    if (!called) return;
    ringBell();
    const timer = setTimeout(() => setRinging(false), LAST_ORDERS_MS);
    return () => clearTimeout(timer);
  }, [called]);
  if (!ringing) return null;
  const call = gettext("Last orders!");
  return h(
    "div",
    {
      class: "cheer brief last-orders",
      style: { "--lasts": `${LAST_ORDERS_MS}ms`, "--colour": "var(--brass)" },
    },
    h(
      "div",
      { class: "cheer-sign wood" },
      h("p", { class: "cheer-name fitted", style: lettered(call) }, call),
      h("p", { class: "cheer-words" }, playing ? gettext("The last game") : gettext("No more games")),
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
        {
          key: serial,
          style: { "--place": `${LANES[serial % LANES.length]}%`, "--colour": colourOf(player) },
        },
        h("span", null, REACTIONS[reaction].emoji),
        h("bdi", null, nameOf(state, player)),
      ),
    ),
  );
}
