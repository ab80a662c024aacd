/** The "Check the dice" button, and its verdict. */

import { h } from "preact";
import { useState } from "preact/hooks";
import { gettext } from "../lib/i18n.js";
import { witnessed } from "../lib/witness.js";
import { findings } from "./findings.js";

/** @typedef {import("./findings.js").Finding} Finding */

const SIGNS = { holds: "✓", fails: "✗", unseen: "–" };

/** @type {(found: Finding[], wasThere: boolean) => {verdict: string, line: string}} */
function sumUp(found, wasThere) {
  const outcomes = found.map((finding) => finding.outcome);
  if (outcomes.includes("fails")) return { verdict: "fails", line: gettext("The dice do not check out.") };
  if (!wasThere) {
    const line = gettext("The record agrees with itself, but this phone did not see the game.");
    return { verdict: "unseen", line };
  }
  if (outcomes.includes("unseen")) {
    return { verdict: "partly", line: gettext("The dice check out, as far as this phone can tell.") };
  }
  return { verdict: "holds", line: gettext("The dice check out: they were fixed before the first roll.") };
}

/** @param {{code: string, number: number, record: import("./types.js").GameRecord}} props */
export function DiceCheck({ code, number, record }) {
  const [report, setReport] = useState(/** @type {import("preact").ComponentChild} */ (null));

  function check() {
    const seen = witnessed(code, number, record.commitment);
    const found = findings(record, seen);
    const { verdict, line } = sumUp(found, seen !== null);
    const items = found.map(({ outcome, text }) =>
      h("li", { "data-outcome": outcome }, h("span", { "aria-hidden": true }, SIGNS[outcome]), text),
    );
    setReport([h("p", { "data-verdict": verdict }, line), h("ul", null, items)]);
  }

  return h(
    "section",
    { class: "card dice-check stack" },
    h("h2", null, gettext("Were the dice fair?")),
    h("p", null, gettext("Your phone can work out every roll again, and compare it with what it saw.")),
    h("button", { type: "button", class: "button primary", onClick: check }, gettext("Check the dice")),
    h("div", { role: "status" }, report),
    h("a", { href: "/rules#dice" }, gettext("How this works, and what it does not prove")),
  );
}
