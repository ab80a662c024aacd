/** The big screen: it watches one table and takes no input. */

import { fill, gettext } from "../lib/i18n.js";
import { h, render, useEffect } from "../lib/preact.js";
import { describe, stakeLine } from "../rules/words.js";
import { stayAwake } from "../table/awake.js";
import { TableStore, useView } from "../table/store.js";
import { Board } from "./board.js";
import { Head } from "./head.js";
import { Join } from "./join.js";
import { Cheer } from "./moments.js";
import { Plaques } from "./plaques.js";
import { Stage } from "./stage.js";

const root = /** @type {HTMLElement} */ (document.getElementById("screen"));
const { code = "", site = "" } = root.dataset;
const store = new TableStore(code);

function Screen() {
  const view = useView(store);
  const { state, status } = view;
  // A screen on a player's own device is told a new code. A reload must find the table there too.
  useEffect(() => {
    if (state) history.replaceState(null, "", `/t/${state.code}/tv`);
  }, [state?.code]);

  if (status === "gone") {
    const why = gettext("The host has changed the table’s code, or deleted the table.");
    const what = gettext("If there is a new code, put it in place of the old one in this page’s address.");
    return notice(fill(gettext("%(code)s is closed"), { code: state?.code ?? code }), why, what);
  }
  if (!state) return notice("Shutbox", gettext("Looking for the table…"));

  const join = h(Join, { state, site });
  return h(
    "div",
    { class: "tv", "data-status": status },
    h(Head, { store, view, state }),
    state.game
      ? [h(Stage, { store, view, state }), h("div", { class: "tv-foot" }, h(Plaques, { state }), join)]
      : h(
          "div",
          { class: "tv-welcome wood" },
          h(
            "div",
            { class: "baize" },
            join,
            h("p", null, describe(state.settings).slice(0, 3).join(" ")),
            h("p", null, stakeLine(state.settings)),
          ),
        ),
    h(Board, { view, state }),
    h(Cheer, { store, state }),
  );
}

/** @type {(title: string, ...lines: string[]) => import("preact").ComponentChild} */
function notice(title, ...lines) {
  const words = lines.map((line) => h("p", null, line));
  return h("div", { class: "tv-notice", role: "status" }, h("h1", null, title), words);
}

stayAwake();
render(h(Screen, null), root);
