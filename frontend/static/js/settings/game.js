/** Choosing the format, and how the table is run. */

import { h } from "preact";
import { fill, gettext, number } from "../lib/i18n.js";
import { countsRounds, hasLimit } from "./draft.js";
import { Check, Chips, Fold, SelectField, TextField } from "./fields.js";

/**
 * @typedef {import("./draft.js").Draft} Draft
 * @typedef {import("./draft.js").SectionProps} SectionProps
 */

const FORMATS = {
  rounds: [gettext("Rounds"), gettext("Each round stands alone. Most rounds won wins.")],
  totals: [gettext("Totals"), gettext("Scores add up over the rounds. The lowest total wins.")],
  knockout: [gettext("Knockout"), gettext("Reach the limit and you are out. The last one left wins.")],
  race: [gettext("Race"), gettext("When a total reaches the limit, the lowest total wins.")],
  tug: [gettext("Tug"), gettext("For two: one shuts the tiles, the other opens them again.")],
};

/** @param {SectionProps & {odds?: import("./box.js").Odds}} props */
export function FormatSection({ draft, change, odds }) {
  const usual = draft.kind === "race" ? odds?.race_limit : odds?.knockout_limit;
  return h(
    "div",
    { class: "stack" },
    h(Chips, {
      label: gettext("The game"),
      value: draft.kind,
      options: Object.entries(FORMATS).map(
        ([kind, [name]]) => /** @type {[string, string]} */ ([kind, name]),
      ),
      onChange: (kind) => change({ kind: /** @type {Draft["kind"]} */ (kind) }),
      note: FORMATS[draft.kind][1],
    }),
    countsRounds(draft) &&
      h(TextField, {
        label: gettext("Number of rounds"),
        value: draft.rounds,
        inputMode: "numeric",
        onChange: (rounds) => change({ rounds }),
      }),
    hasLimit(draft) &&
      h(TextField, {
        label: gettext("Limit"),
        value: draft.limit,
        inputMode: "numeric",
        onChange: (limit) => change({ limit }),
        note: usual
          ? fill(gettext("Leave it empty for the usual limit on this box: %(limit)s."), {
              limit: number(usual),
            })
          : gettext("Leave it empty for the usual limit on this box."),
      }),
    draft.kind === "rounds" &&
      h(Check, {
        label: gettext("Play on until the host stops"),
        checked: draft.endless,
        onChange: (endless) => change({ endless }),
      }),
    draft.kind !== "tug" &&
      h(Check, {
        label: gettext("Equal turns: play on after a shut box"),
        checked: draft.equalTurns,
        onChange: (equalTurns) => change({ equalTurns }),
      }),
  );
}

/** @param {number} seconds */
const inSeconds = (seconds) => fill(gettext("%(seconds)s seconds"), { seconds: number(seconds, 3) });

/** @type {[unknown, string][]} */
const HELP = [
  [null, gettext("On, unless there are stakes")],
  [true, gettext("On")],
  [false, gettext("Off")],
];

/** @type {[unknown, string][]} */
const CLOCKS = [
  [null, gettext("No clock")],
  ...[15, 30, 45, 60, 90, 120, 300].map((s) => /** @type {[number, string]} */ ([s, inSeconds(s)])),
];

/** @type {[unknown, string][]} */
const PACES = [
  [1800, gettext("Leisurely")],
  [900, gettext("Steady")],
  [400, gettext("Brisk")],
  [0, gettext("Instant")],
];

/** @type {[unknown, string][]} */
const GOALS = [
  ["shut", gettext("Shutting the box")],
  ["mean", gettext("The lowest score")],
];

/** @param {SectionProps} props */
export function TableSection({ draft: { table }, change }) {
  /** @type {(name: keyof Draft["table"], label: string, choices: [unknown, string][], other?: string) => any} */
  const setting = (name, label, choices, other = "") => {
    // The API takes values that the menus do not offer. They are shown, and kept.
    const all = choices.some(([value]) => value === table[name])
      ? choices
      : [...choices, [table[name], other]];
    return h(SelectField, {
      label,
      value: JSON.stringify(table[name]),
      options: all.map(([value, text]) => /** @type {[string, string]} */ ([JSON.stringify(value), text])),
      onChange: (value) => change({ table: { ...table, [name]: JSON.parse(value) } }),
    });
  };
  if (table.real_dice) return null;
  return h(
    Fold,
    { title: gettext("Clock, hints and pace") },
    setting("clock_s", gettext("Turn clock"), CLOCKS, inSeconds(table.clock_s ?? 0)),
    setting("hints", gettext("Hints"), HELP),
    setting("chances", gettext("Live chances of winning"), HELP),
    setting("pace_ms", gettext("The computer’s pace"), PACES, inSeconds(table.pace_ms / 1000)),
    setting("solo_goal", gettext("Alone, hints play for"), GOALS),
  );
}
