/** Choosing the stakes. Amounts go to the server as they were typed, and it reads them. */

import { h } from "preact";
import { useState } from "preact/hooks";
import { gettext } from "../lib/i18n.js";
import { SelectField, TextField } from "./fields.js";

/** @typedef {import("./draft.js").SectionProps} SectionProps */

/** @type {Record<string, [string, number]>} */
const UNITS = {
  points: [gettext("Points"), 0],
  "£": [gettext("Pounds (£)"), 2],
  "€": [gettext("Euros (€)"), 2],
  $: [gettext("Dollars ($)"), 2],
};
const OTHER = "other";

/** @param {SectionProps} props */
export function StakesSection({ draft, change }) {
  /** @type {(name: "roundStake" | "gameStake", label: string) => any} */
  const stake = (name, label) =>
    h(TextField, {
      label,
      value: draft[name],
      inputMode: "decimal",
      placeholder: gettext("None"),
      onChange: (typed) => change({ [name]: typed }),
    });
  const perRound = draft.kind !== "tug";
  return h(
    "fieldset",
    null,
    h("legend", { class: "legend" }, gettext("The stakes")),
    h(
      "div",
      { class: "stack" },
      h(Unit, { draft, change }),
      h(
        "div",
        { class: "pair" },
        perRound && stake("roundStake", gettext("Stake a round")),
        stake("gameStake", gettext("Stake a game")),
      ),
      perRound &&
        Boolean(draft.roundStake) &&
        h(SelectField, {
          label: gettext("When a round is drawn"),
          value: draft.tie,
          options: [
            ["split", gettext("Split the pool")],
            ["carry", gettext("Carry the pool over")],
          ],
          onChange: (tie) => change({ tie: /** @type {"split" | "carry"} */ (tie) }),
          note: gettext("A shut box collects double, so a round can cost twice its stake."),
        }),
      h("p", { class: "note" }, gettext("Shutbox keeps the tally and moves no money.")),
    ),
  );
}

/** @param {SectionProps} props */
function Unit({ draft: { unit, decimals }, change }) {
  const [own, setOwn] = useState(UNITS[unit]?.[1] !== decimals);
  /** @param {string} key */
  function choose(key) {
    setOwn(key === OTHER);
    change(key === OTHER ? { unit: "", decimals: 0 } : { unit: key, decimals: UNITS[key][1] });
  }
  const known = Object.entries(UNITS).map(([key, [name]]) => /** @type {[string, string]} */ ([key, name]));
  return [
    h(SelectField, {
      label: gettext("Counted in"),
      value: own ? OTHER : unit,
      options: [...known, [OTHER, gettext("Something else")]],
      onChange: choose,
    }),
    own &&
      h(
        "div",
        { class: "pair" },
        h(TextField, {
          label: gettext("Word or symbol"),
          value: unit,
          onChange: (word) => change({ unit: word }),
        }),
        h(SelectField, {
          label: gettext("Decimals"),
          value: String(decimals),
          options: ["0", "1", "2", "3"].map((places) => /** @type {[string, string]} */ ([places, places])),
          onChange: (places) => change({ decimals: Number(places) }),
        }),
      ),
  ];
}
