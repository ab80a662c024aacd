/** Choosing the box: a preset or each rule, with the chance of shutting it. */

import { api } from "../lib/api.js";
import { fill, gettext, number, percent } from "../lib/i18n.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { houseRules } from "../rules/house.js";
import { bound, chip, Fold, SelectField } from "./fields.js";

/**
 * @import {Rules} from "../lib/types.js"
 * @typedef {Record<string, number>} Odds
 * @typedef {{odds?: Odds, problem?: string}} Answer
 */

/** Long enough that a run of taps asks the solver once. */
const SETTLE_MS = 150;

/** @param {Rules} rules */
const queryOf = (rules) =>
  Object.entries(rules)
    .flatMap(([name, value]) => (value === null ? [] : `${name}=${value}`))
    .sort()
    .join("&");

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
export function BoxSection({ draft: { rules }, choices, change, reads, answer }) {
  const chosen = choices.boxes.find((box) => queryOf(box.rules) === queryOf(rules));
  /** @param {Partial<Rules>} part */
  const set = (part) => change("rules", part);
  /** @type {(name: string, words: (value: any) => unknown) => unknown[][]} */
  const options = (name, words) => choices.rules[name].map((value) => [value, words(value)]);
  const field = bound(/** @type {Record<string, any>} */ (rules), set);
  // A rule that the format refuses stays in sight while it is set, so that the host can clear it.
  /** @type {(name: string, value: unknown) => boolean} */
  const applies = (name, value) =>
    name === "first" || name === "unlucky"
      ? reads(name) || value !== null
      : name !== "scoring" || reads(name);
  const boxes = choices.boxes
    .filter(
      (box) =>
        box === chosen || ((!box.rules.first || reads("first")) && (!box.rules.unlucky || reads("unlucky"))),
    )
    .map(({ name }) => [name, name]);
  return h(
    Fold,
    { title: gettext("The box"), gist: chosen?.name ?? gettext("House rules") },
    h(SelectField, {
      label: gettext("Well-known boxes"),
      value: chosen?.name ?? "",
      options: chosen ? boxes : [...boxes, ["", gettext("House rules")]],
      onChange: (name) => set(choices.boxes.find((box) => box.name === name)?.rules ?? {}),
      note: chosen?.about ?? gettext("Your own house rules."),
    }),
    h("div", { class: "chalk odds", role: "status" }, oddsLines(answer)),
    h(
      Fold,
      { title: gettext("Set each rule") },
      h(SelectField, {
        ...field("tiles", gettext("Tiles in the box")),
        options: options("tiles", String),
        onChange: (tiles) => set(boxOf(tiles, rules.start ?? [])),
      }),
      h(StartingTiles, { rules, set }),
      houseRules(rules)
        .filter(({ name, value }) => applies(name, value))
        .map(({ name, label, words }) =>
          h(SelectField, { ...field(name, label), options: options(name, (value) => words(value)[0]) }),
        ),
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

/** @type {(tiles: number, open: number[]) => Partial<Rules>} */
function boxOf(tiles, open) {
  const start = open.filter((tile) => tile <= tiles);
  return { tiles, start: start.length % tiles ? start : null };
}

/** @param {{rules: Rules, set: (part: Partial<Rules>) => void}} props */
function StartingTiles({ rules, set }) {
  const all = Array.from({ length: rules.tiles }, (_, index) => index + 1);
  const open = rules.start ?? all;
  const chips = all.map((tile) => {
    const flipped = all.filter((other) => open.includes(other) !== (other === tile));
    const onChange = () => set(boxOf(rules.tiles, flipped));
    return chip(tile, {
      type: "checkbox",
      checked: open.includes(tile),
      disabled: !flipped.length,
      onChange,
    });
  });
  return h(
    "fieldset",
    null,
    h("legend", null, gettext("Open at the start")),
    h("div", { class: "chips small" }, chips),
  );
}
