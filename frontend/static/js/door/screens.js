/** The host panel's list of the table's own big screens. */

import { button } from "../lib/controls.js";
import { fill, gettext } from "../lib/i18n.js";
import { h } from "../lib/preact.js";

/** @param {{desk: import("../host/parts.js").Desk}} props */
export function OwnScreens({ desk: { state, send, run } }) {
  return state.door.screens
    .filter(({ approved }) => approved)
    .map(({ number }) =>
      h(
        "div",
        { key: number, class: "host-control" },
        button(fill(gettext("Forget big screen %(number)s"), { number }), () =>
          run(() => send("answer_screen", { screen: number, approve: false })),
        ),
        h("p", { class: "note" }, gettext("It shows the table even when locked, and follows a new code.")),
      ),
    );
}
