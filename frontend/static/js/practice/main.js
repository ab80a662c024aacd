/** The practice page: the day's positions, or a drill of this phone's own mistakes. */

import { gettext } from "../lib/i18n.js";
import { h, render } from "../lib/preact.js";
import { useAnswer } from "../lib/use-answer.js";
import { Daily } from "./daily.js";
import { Drill } from "./drill.js";
import { dayInHand } from "./progress.js";

const root = /** @type {HTMLElement} */ (document.getElementById("practice"));
const url = new URL(root.dataset.url ?? "", location.href).href;

/** @param {{day: string}} props */
function Today({ day }) {
  const [practice, standIn] = useAnswer(`/practice?day=${day}`, gettext("Setting up today’s positions…"));
  return practice ? h(Daily, { key: practice.day, practice, url, onToday: draw }) : standIn;
}

function draw() {
  const drilling = location.hash === "#mistakes";
  /** @type {(href: string, label: string, here: boolean) => import("preact").ComponentChild} */
  const tab = (href, label, here) => h("a", { class: "button grow", href, "aria-current": here }, label);
  render(
    [
      h(
        "nav",
        { class: "row", "aria-label": gettext("Practice") },
        tab("#today", gettext("Today"), !drilling),
        tab("#mistakes", gettext("Your mistakes"), drilling),
      ),
      drilling ? h(Drill, null) : h(Today, { day: dayInHand() }),
    ],
    root,
  );
}

addEventListener("hashchange", draw);
document.addEventListener("visibilitychange", draw); // Redraw, in case the tab was left open overnight.
draw();
