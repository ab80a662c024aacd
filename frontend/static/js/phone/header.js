import { button } from "../lib/controls.js";
import { gettext } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { isReaction, REACTIONS } from "../table/reactions.js";
import { isMuted, setMuted } from "../table/sounds.js";
import { useRecent } from "../table/store.js";
import { nameOf } from "../table/story.js";
import { inPlay } from "./context.js";

/** @import {Reaction} from "../lib/types.js" */

/** @import {Table} from "./context.js" */

const BUBBLE_MS = 2500;
const MOST_BUBBLES = 4;

const ICONS = {
  menu: "M4 6h16M4 12h16M4 18h16",
  sound: "M4 9v6h4l5 4V5L8 9zM16.5 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12",
  muted: "M4 9v6h4l5 4V5L8 9zM17 9.5l5 5M22 9.5l-5 5",
  smile: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M8 14q4 4.5 8 0M9 9v1M15 9v1",
};

/** @param {keyof typeof ICONS} name */
const icon = (name) =>
  h("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[name] }));

/** @param {{table: Table}} props */
export function Header({ table }) {
  const [muted, showMuted] = useState(isMuted());
  const [reacting, setReacting] = useState(false);
  const { state, mine, store } = table;

  function toggleSound() {
    setMuted(!muted);
    showMuted(!muted);
  }
  /** @param {Reaction} reaction */
  function react(reaction) {
    store.connection.tell({ type: "react", reaction });
    setReacting(false);
    document.getElementById("react")?.focus();
  }
  const smile = { id: "react", "aria-label": gettext("React"), "aria-expanded": reacting };
  const choices = Object.entries(REACTIONS).map(([name, { emoji, label }]) =>
    button(emoji, () => react(/** @type {Reaction} */ (name)), "quiet", { "aria-label": label }),
  );
  return h(
    "header",
    { class: inPlay(state) ? "top in-play" : "top" },
    h("h1", null, h("span", { class: "visually-hidden" }, gettext("Table"), " "), state.code),
    table.hosting && button(gettext("Host"), () => table.open("host"), "quiet"),
    mine.length > 0 && button(icon("smile"), () => setReacting(!reacting), "quiet square", smile),
    reacting && h("div", { class: "reactions card" }, choices),
    button(icon(muted ? "muted" : "sound"), toggleSound, "quiet square", {
      "aria-label": gettext("Mute"),
      "aria-pressed": muted,
    }),
    button(icon("menu"), () => table.open("menu"), "quiet square", { "aria-label": gettext("Menu") }),
    h(Bubbles, { table }),
  );
}

/** @param {{table: Table}} props */
function Bubbles({ table: { store, state } }) {
  const bubbles = useRecent(store, isReaction, BUBBLE_MS).slice(-MOST_BUBBLES);
  return h(
    "div",
    { class: "bubbles" },
    bubbles.map((bubble) =>
      h(
        "p",
        { key: bubble.serial },
        h("span", null, REACTIONS[bubble.reaction].emoji),
        h("bdi", null, nameOf(state, bubble.player)),
      ),
    ),
  );
}
