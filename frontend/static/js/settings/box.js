/** Choosing the box: a preset or each rule, with the chance of shutting it. */

import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api } from "../lib/api.js";
import { fill, gettext, number, percent } from "../lib/i18n.js";
import { Chips, Fold, SelectField } from "./fields.js";

/**
 * @typedef {import("../lib/types.js").Rules} Rules
 * @typedef {{shut_chance: number, mean_score: number, knockout_limit: number, race_limit: number}} Odds
 * @typedef {{odds?: Odds, problem?: string}} Answer
 */

/** @type {Rules} */
const CLASSIC = { tiles: 9, start: null, pay: "any", one_die: "high_shut", scoring: "sum" };

/** @type {[string, Partial<Rules>, string][]} */
const PRESETS = [
  [gettext("Classic"), {}, gettext("Nine tiles, as in most pubs.")],
  [gettext("Full House"), { tiles: 12 }, gettext("Twelve tiles: a rare box to shut.")],
  [gettext("Jackpot"), { pay: "jackpot" }, gettext("One tile a roll: either die, or their sum.")],
  [gettext("Digital"), { scoring: "digital" }, gettext("Leave 1, 2 and 5 open and you score 125.")],
  [gettext("Three Down"), { start: [4, 5, 6, 7, 8, 9] }, gettext("The 1, 2 and 3 start shut.")],
  [gettext("Two Tiles"), { pay: "two_at_most" }, gettext("At most two tiles for each roll.")],
  [gettext("Odds"), { start: [1, 3, 5, 7, 9] }, gettext("Only the odd tiles start open.")],
  [gettext("Evens"), { start: [2, 4, 6, 8] }, gettext("Only the even tiles start open.")],
  [gettext("Tile Count"), { scoring: "count" }, gettext("Each tile left open scores one.")],
];

/** Long enough that a run of taps asks the solver once. */
const SETTLE_MS = 150;

/** @param {Rules} rules */
function queryOf({ tiles, start, pay, one_die, scoring }) {
  const query = new URLSearchParams({ tiles: String(tiles), pay, one_die, scoring });
  if (start) query.set("start", start.join(","));
  return query.toString();
}

/**
 * The solver's figures for these rules: empty until they come, and never those of another box.
 * @param {Rules} rules
 * @returns {Answer}
 */
export function useOdds(rules) {
  const query = queryOf(rules);
  const [answers, setAnswers] = useState(/** @type {Record<string, Answer>} */ ({}));
  useEffect(() => {
    if (answers[query]?.odds) return;
    /** @param {Answer} answer */
    const keep = (answer) => setAnswers((known) => ({ ...known, [query]: answer }));
    const ask = () =>
      api(`/odds?${query}`).then(
        (odds) => keep({ odds }),
        (refusal) => keep({ problem: refusal.message }),
      );
    const timer = setTimeout(ask, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [query]);
  return answers[query] ?? {};
}

/** @param {import("./draft.js").SectionProps & {answer: Answer}} props */
export function BoxSection({ draft: { rules }, change, answer }) {
  const chosen = PRESETS.findIndex(([, own]) => queryOf({ ...CLASSIC, ...own }) === queryOf(rules));
  return h(
    "div",
    { class: "stack" },
    h(Chips, {
      label: gettext("The box"),
      value: String(chosen),
      options: PRESETS.map(([name], index) => /** @type {[string, string]} */ ([String(index), name])),
      onChange: (index) => change({ rules: { ...CLASSIC, ...PRESETS[Number(index)][1] } }),
      note: PRESETS[chosen]?.[2] ?? gettext("Your own house rules."),
    }),
    h("div", { class: "chalk odds", role: "status" }, oddsLines(answer)),
    h(
      Fold,
      { title: gettext("Set each rule") },
      h(EachRule, { rules, set: (part) => change({ rules: { ...rules, ...part } }) }),
    ),
  );
}

/** @param {Answer} answer */
function oddsLines({ odds, problem }) {
  if (!odds) return problem ?? gettext("Working out the odds…");
  const chance = odds.shut_chance;
  const figures = { turns: number(1 / chance) };
  const words = chance
    ? gettext("Best play shuts this box about 1 turn in %(turns)s.")
    : gettext("This box can never be shut.");
  const places = chance && chance < 0.001 ? 4 : 2;
  return [h("strong", null, percent(chance, places)), h("span", null, fill(words, figures))];
}

/** @typedef {{rules: Rules, set: (part: Partial<Rules>) => void}} RuleProps */

/** @param {RuleProps} props */
function EachRule({ rules, set }) {
  /** @type {(name: "pay" | "one_die" | "scoring", label: string, options: Record<string, string>) => any} */
  const rule = (name, label, options) =>
    h(SelectField, {
      label,
      value: rules[name],
      options: Object.entries(options),
      onChange: (value) => set({ [name]: value }),
    });
  return [
    h(SelectField, {
      label: gettext("Tiles in the box"),
      value: String(rules.tiles),
      options: ["9", "10", "11", "12"].map((size) => /** @type {[string, string]} */ ([size, size])),
      onChange: (size) => set(boxOf(Number(size), rules.start ?? [])),
    }),
    h(StartingTiles, { rules, set }),
    rule("pay", gettext("Paying a roll"), {
      any: gettext("Any tiles that add up to it"),
      two_at_most: gettext("Two tiles at most"),
      jackpot: gettext("One tile: a die, or the sum"),
    }),
    rules.pay !== "jackpot" &&
      rule("one_die", gettext("One die is allowed"), {
        high_shut: gettext("With no tile above 6 open"),
        under_six: gettext("With 5 or less left in all"),
        six_or_less: gettext("With 6 or less left in all"),
        never: gettext("Never"),
      }),
    rule("scoring", gettext("Scoring"), {
      sum: gettext("Sum: 1, 2, 5 score 8"),
      digital: gettext("Digital: 1, 2, 5 score 125"),
      count: gettext("Count: 1, 2, 5 score 3"),
    }),
  ];
}

/** @type {(tiles: number, open: number[]) => Partial<Rules>} */
function boxOf(tiles, open) {
  const start = open.filter((tile) => tile <= tiles);
  return { tiles, start: start.length % tiles ? start : null };
}

/** @param {RuleProps} props */
function StartingTiles({ rules, set }) {
  const all = Array.from({ length: rules.tiles }, (_, index) => index + 1);
  const open = rules.start ?? all;
  /** @param {number} tile */
  const chip = (tile) => {
    const checked = open.includes(tile);
    const flipped = all.filter((other) => open.includes(other) !== (other === tile));
    const onChange = () => set(boxOf(rules.tiles, flipped));
    return h(
      "label",
      { class: checked ? "chip chosen" : "chip" },
      h("input", { type: "checkbox", checked, disabled: !flipped.length, onChange }),
      tile,
    );
  };
  return h(
    "fieldset",
    null,
    h("legend", null, gettext("Open at the start")),
    h("div", { class: "chips small" }, all.map(chip)),
  );
}
