/** The scene before the first game: how to join, and who has. */

import { fill, gettext, ngettext } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { describe, stakeLine } from "../rules/words.js";
import { shownName } from "../table/story.js";
import { nameTag } from "./podium.js";
import { lettered } from "./words.js";

/** @import {State} from "../lib/types.js" */

/** Past this, the latest to arrive are shown, since they are the ones who look for their names. */
const MOST_TAGS = 60;

/** @param {{state: State, join: import("preact").ComponentChild}} props */
export function Welcome({ state, join }) {
  const terms = [describe(state).slice(0, 3).join(" "), stakeLine(state), state.note?.text];
  return h(
    "div",
    { class: "tv-welcome wood" },
    h(
      "div",
      { class: "baize", style: lettered(terms.join(" ")) },
      join,
      terms.map((line) => line && h("p", null, line)),
    ),
  );
}

/** @param {{state: State}} props */
export function Arrivals({ state }) {
  const seated = state.players.filter(({ status }) => status === "seated");
  const count = seated.length;
  const shown = seated.slice(-MOST_TAGS);
  const columns = shown.length > 39 ? 4 : shown.length > 20 ? 3 : shown.length > 7 ? 2 : 1;
  const title = count
    ? fill(ngettext("%(count)s at the table", "%(count)s at the table", count), { count })
    : gettext("Be the first to sit in");
  return h(
    "section",
    { class: "tv-board chalk" },
    h("h2", { class: "one-line" }, title),
    h(
      "div",
      { class: "arrivals", style: { "--columns": columns, "--rows": Math.ceil(shown.length / columns) } },
      shown.map((player) => nameTag(player.id, shownName(player))),
    ),
  );
}
