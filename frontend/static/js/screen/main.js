/** The big screen: it watches one table, and is the show for the room. */

import { gettext } from "../lib/i18n.js";
import { h, render, useEffect, useState } from "../lib/preact.js";
import { stayAwake } from "../table/awake.js";
import { TableStore, useView } from "../table/store.js";
import { CutOff, looking, PairingNumber, pair } from "./pairing.js";
import { Show } from "./show.js";
import { playSounds } from "./sound.js";

const root = /** @type {HTMLElement} */ (document.getElementById("screen"));
const { code = "", site = "" } = root.dataset;
const pairing = pair(code);
const store = new TableStore(code);

function Screen() {
  const view = useView(store);
  const { state, status } = view;
  // Keep the URL in step with the table's code, which a paired screen is told, so that a reload still works.
  useEffect(() => {
    if (state) history.replaceState(null, "", `/t/${state.code}/tv`);
  }, [state?.code]);

  if (status === "gone" || status === "locked")
    return [
      h(CutOff, { store, pairing, locked: status === "locked" }),
      h(WayBack, { href: "/", label: gettext("Home") }),
    ];
  if (!state) return [looking(), h(WayBack, { href: "/", label: gettext("Home") })];
  return [
    h(Show, { store, view, state, site }),
    h(PairingNumber, { state, pairing }),
    h(WayBack, { href: `/t/${state.code}`, label: gettext("Back to the table") }),
  ];
}

/**
 * A link back, since a home-screen app has no Back button. It fades out, and returns at each tap.
 * @param {{href: string, label: string}} props
 */
function WayBack({ href, label }) {
  const [taps, setTaps] = useState(0);
  useEffect(() => {
    const tapped = () => setTaps((before) => before + 1);
    addEventListener("click", tapped);
    return () => removeEventListener("click", tapped);
  }, []);
  return h("nav", null, h("a", { key: taps, class: "tv-back timed", href }, label));
}

stayAwake();
playSounds(store);
render(h(Screen, null), root);
