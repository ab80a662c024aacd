/** The "Check the dice" button, and its verdict. */

import { button } from "../lib/controls.js";
import { gettext } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { notesOn } from "../lib/witness.js";
import { findings, stretchesOf } from "./findings.js";

/** @import {Finding} from "./findings.js" */

const SIGNS = { holds: "✓", fails: "✗", unseen: "–" };

const VERDICTS = {
  holds: gettext("Yes. Every roll was fixed before the game began, and this phone saw the same dice."),
  partly: gettext("Yes, as far as this phone can tell. Every roll passes the checks that it can make."),
  unseen: gettext("Yes, as far as this phone can tell. A phone that played in the game can check more."),
  fails: gettext("No. The dice do not check out."),
};

/** @type {(found: Finding[], wasThere: boolean) => keyof typeof VERDICTS} */
function sumUp(found, wasThere) {
  const outcomes = found.map((finding) => finding.outcome);
  if (outcomes.includes("fails")) return "fails";
  if (!wasThere) return "unseen";
  return outcomes.includes("unseen") ? "partly" : "holds";
}

/** @param {{code: string, number: number, record: import("./types.js").GameRecord}} props */
export function DiceCheck({ code, number, record }) {
  const [report, setReport] = useState(/** @type {import("preact").ComponentChild} */ (null));

  function check() {
    const stretches = stretchesOf(record);
    const seen = notesOn(
      code,
      number,
      stretches.map(({ commitment }) => commitment),
    );
    const found = findings(record, seen);
    const verdict = sumUp(found, seen.length > 0);
    const items = found.map(({ outcome, text }) =>
      h("li", { "data-outcome": outcome }, h("span", { "aria-hidden": true }, SIGNS[outcome]), text),
    );
    setReport([
      h("p", { "data-verdict": verdict }, VERDICTS[verdict]),
      h(
        "details",
        { open: verdict === "fails" || verdict === "partly" || stretches.length > 1 },
        h("summary", null, gettext("What was checked")),
        h("ul", null, items),
      ),
    ]);
  }

  return h(
    "section",
    { class: "card dice-check stack" },
    h("h2", null, gettext("Were the dice fair?")),
    h("p", null, gettext("Your phone can work out every roll again, and compare it with what it saw.")),
    button(gettext("Check the dice"), check),
    h("div", { role: "status" }, report),
    h("a", { href: `/rules?table=${code}#dice` }, gettext("How this works, and what it does not prove")),
  );
}
