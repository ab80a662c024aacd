import { button } from "../lib/controls.js";
import { fill, gettext, ngettext } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { recall, remember } from "../lib/storage.js";
import { TOGETHER_CLOCK_S } from "../table/turns.js";
import { seated } from "./context.js";

/**
 * Offers the host of a crowd that takes turns to have it play together.
 * @param {{table: import("./context.js").Table}} props
 */
export function SuggestTogether({ table: { state, act } }) {
  const [declined, setDeclined] = useState(recall("keeps-turns") === state.code);
  const { settings } = state;
  const count = seated(state).length;
  if (declined) return null;
  function decline() {
    remember("keeps-turns", state.code);
    setDeclined(true);
  }
  const why = ngettext(
    "With %(count)s player, taking turns is mostly waiting. Everyone can play at once, each on a box of their own.",
    "With %(count)s players, taking turns is mostly waiting. Everyone can play at once, each on a box of their own.",
    count,
  );
  return h(
    "section",
    { class: "suggestion card stack" },
    h("p", null, fill(why, { count })),
    h(
      "div",
      { class: "buttons" },
      button(
        gettext("Play together"),
        () =>
          act("configure", {
            settings: { format: { play: "together" }, clock_s: settings.clock_s ?? TOGETHER_CLOCK_S },
          }),
        "primary",
      ),
      button(gettext("Keep taking turns"), decline),
    ),
  );
}
