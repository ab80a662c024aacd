/** The big screen: it watches one table, and is the show for the room. */

import { forwardedCode, keepScreenPass } from "../home/forward.js";
import { fill, gettext } from "../lib/i18n.js";
import { h, render, useEffect, useState } from "../lib/preact.js";
import { stayAwake } from "../table/awake.js";
import { TableStore, useView } from "../table/store.js";
import { Show } from "./show.js";
import { playSounds } from "./sound.js";

const root = /** @type {HTMLElement} */ (document.getElementById("screen"));
const { code = "", site = "" } = root.dataset;
keepScreenPass();
const store = new TableStore(code);

function Screen() {
  const view = useView(store);
  const { state, status } = view;
  // A screen on a player's own device is told a new code. A reload must find the table there too.
  useEffect(() => {
    if (state) history.replaceState(null, "", `/t/${state.code}/tv`);
  }, [state?.code]);

  if (status === "gone") return h(Closed, { old: state?.code ?? code });
  return state ? h(Show, { store, view, state, site }) : looking();
}

/** @type {(title: string, line: string, form?: import("preact").ComponentChild) => import("preact").VNode<any>} */
const notice = (title, line, form) =>
  h("div", { class: "tv-notice" }, h("h1", null, title), h("p", { role: "status" }, line), form);

const looking = () => notice("Shutbox", gettext("Looking for the table…"));

/**
 * The host's own screen follows a new code. Any other has to be told it.
 * @param {{old: string}} props
 */
function Closed({ old }) {
  const [lost, setLost] = useState(false);
  useEffect(() => {
    forwardedCode(old).then((next) => (next ? location.replace(`/t/${next}/tv`) : setLost(true)));
  }, [old]);
  if (!lost) return looking();
  const input = h("input", { name: "code", required: true, autocomplete: "off", ref: focus });
  return notice(
    fill(gettext("%(code)s is closed"), { code: old }),
    gettext("The host has changed the table’s code, or deleted the table."),
    h(
      "form",
      { action: "/join" },
      h("input", { type: "hidden", name: "screen", value: "1" }),
      h("label", { class: "field" }, gettext("The new code"), input),
      h("button", { type: "submit", class: "button primary" }, gettext("Show")),
    ),
  );
}

/** @param {HTMLElement | null} element */
const focus = (element) => element?.focus();

stayAwake();
playSounds(store);
render(h(Screen, null), root);
