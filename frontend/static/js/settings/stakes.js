/** Choosing the stakes. Amounts go to the server as they were typed, and it reads them. */

import { fill, gettext } from "../lib/i18n.js";
import { h, useRef, useState } from "../lib/preact.js";
import { bound, Fold, SelectField, TextField } from "./fields.js";
import { isPlanning } from "./nights.js";
import { canBePlanned } from "./plan.js";

/** @import {SectionProps} from "./draft.js" */

/** @type {Record<string, [string, number]>} */
const UNITS = {
  points: [gettext("Points"), 0],
  "£": [gettext("Pounds (£)"), 2],
  "€": [gettext("Euros (€)"), 2],
  $: [gettext("Dollars ($)"), 2],
  "": [gettext("Something else"), 0],
};
const TIES = [
  ["split", gettext("Split the pool")],
  ["carry", gettext("Carry the pool over")],
];

/**
 * Whether any of these fields has had text in it. What depends on them stays while they are retyped.
 * @param {...string} fields
 */
function useEverFilled(...fields) {
  const filled = useRef(false);
  filled.current ||= fields.some((text) => text.trim() !== "");
  return filled.current;
}

/** @param {SectionProps} section */
export function StakesSection(section) {
  const { draft, choices, change, reads, state } = section;
  const { stakes, kitty } = draft;
  const [own, setOwn] = useState(UNITS[stakes.unit]?.[1] !== stakes.decimals);
  const field = bound(stakes, (part) => change("stakes", part));
  /** @type {(name: "round" | "game", label: string) => any} */
  const stake = (name, label) =>
    h(TextField, { ...field(name, label), inputMode: "decimal", placeholder: gettext("None") });
  /** @param {string} unit */
  function countIn(unit) {
    setOwn(!unit);
    change("stakes", { unit, decimals: UNITS[unit][1] });
  }
  const units = Object.entries(UNITS).map(([unit, [name]]) => [unit, name]);
  const places = choices.decimals.map((count) => [count, count]);
  const double = gettext("A shut box collects double, so a round can cost twice its stake.");
  const planned = isPlanning(section) || Boolean(state?.night && (!state.night.over || state.night.weekly));
  const entered = useEverFilled(stakes.night) || planned || Boolean(state && canBePlanned(draft.table));
  const pooled = useEverFilled(stakes.game, stakes.night, stakes.prizes, stakes.kitty);
  return h(
    Fold,
    { title: gettext("The stakes"), gist: gistOf(stakes, reads("ante")), open: isPlanning(section) },
    h(SelectField, {
      label: gettext("Counted in"),
      value: own ? "" : stakes.unit,
      options: units,
      onChange: countIn,
    }),
    own &&
      h(
        "div",
        { class: "pair" },
        h(TextField, field("unit", gettext("Word or symbol"))),
        h(SelectField, { ...field("decimals", gettext("Decimals")), options: places }),
      ),
    entered &&
      h(TextField, {
        ...field("night", gettext("Entry for the night")),
        inputMode: "decimal",
        placeholder: gettext("None"),
        note: planned ? undefined : gettext("With an entry, games start only in a planned night."),
      }),
    h(
      "div",
      { class: "pair" },
      reads("ante") && stake("round", gettext("Stake a round")),
      stake("game", gettext("Stake a game")),
    ),
    reads("ante") &&
      Boolean(stakes.round) &&
      h(SelectField, { ...field("tie", gettext("When a round is drawn")), options: TIES, note: double }),
    pooled &&
      h(
        Fold,
        { title: gettext("Prizes and a kitty") },
        h(TextField, {
          ...field("prizes", gettext("Prizes, in per cent")),
          placeholder: gettext("All to first place"),
          note: gettext("First place first, such as 50, 30, 20. They share the game’s pool and the night’s."),
        }),
        h(TextField, {
          ...field("kitty", gettext("The kitty’s share, in per cent")),
          inputMode: "numeric",
          placeholder: gettext("None"),
          note: gettext("Taken before the prizes. Whether a venue may take a share is yours to check."),
        }),
        stakes.kitty.trim() !== "" &&
          h(TextField, {
            label: gettext("The kitty’s name"),
            value: kitty.name,
            placeholder: gettext("Season pot"),
            onChange: (name) => change("kitty", { name, edited: true }),
          }),
      ),
    h("p", { class: "note" }, gettext("Shutbox keeps the tally and moves no money.")),
  );
}

/** @type {(stakes: import("./draft.js").Draft["stakes"], ante: boolean) => string} */
function gistOf({ round, game, night, unit }, ante) {
  const pools = [
    ante && round.trim() && fill(gettext("%(amount)s a round"), { amount: round }),
    game.trim() && fill(gettext("%(amount)s a game"), { amount: game }),
    night.trim() && fill(gettext("%(amount)s to enter"), { amount: night }),
  ].filter(Boolean);
  return pools.length ? [UNITS[unit]?.[0] ?? unit, ...pools].join(" · ") : gettext("None");
}
