/** Choosing the format, and how the table is run. */

import { fill, gettext, number } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { FORMATS, formatOf } from "../rules/formats.js";
import { bound, Check, Chips, Fold, SelectField, TextField } from "./fields.js";

/** @typedef {import("./draft.js").SectionProps} SectionProps */

/** @param {SectionProps & {odds?: import("./box.js").Odds}} props */
export function FormatSection({ draft: { format }, change, reads, odds }) {
  const field = bound(format, (part) => change("format", part));
  const usual = odds?.[`${format.kind}_limit`];
  const limitNote = usual
    ? fill(gettext("Leave it empty for the usual limit on this box: %(limit)s."), { limit: number(usual) })
    : gettext("Leave it empty for the usual limit on this box.");
  const options = Object.entries(FORMATS).map(([kind, { name }]) => [kind, name]);
  return h(
    "div",
    { class: "stack" },
    h(Chips, { ...field("kind", gettext("The game")), options, note: formatOf({ format }).about }),
    reads("rounds") &&
      !(format.endless && reads("endless")) &&
      h(TextField, { ...field("rounds", gettext("Number of rounds")), inputMode: "numeric" }),
    reads("limit") &&
      h(TextField, { ...field("limit", gettext("Limit")), inputMode: "numeric", note: limitNote }),
    reads("endless") && h(Check, field("endless", gettext("Play on until the host stops"))),
    reads("equal_turns") && h(Check, field("equal_turns", gettext("Equal turns: play on after a shut box"))),
  );
}

/** @param {number} seconds */
const inSeconds = (seconds) => fill(gettext("%(seconds)s seconds"), { seconds: number(seconds, 3) });

const HELP = [
  [null, gettext("On, unless there are stakes")],
  [true, gettext("On")],
  [false, gettext("Off")],
];
const CLOCKS = [[null, gettext("No clock")], ...[15, 30, 45, 60, 90, 120, 300].map((s) => [s, inSeconds(s)])];
const PACES = [
  [1800, gettext("Leisurely")],
  [900, gettext("Steady")],
  [400, gettext("Brisk")],
  [0, gettext("Instant")],
];
const GOALS = [
  ["shut", gettext("Shutting the box")],
  ["mean", gettext("The lowest score")],
];

/** @param {SectionProps} props */
export function TableSection({ draft: { table }, change }) {
  const field = bound(table, (part) => change("table", part));
  /** @type {(name: keyof typeof table, label: string, options: unknown[][], other?: string) => any} */
  const menu = (name, label, options, other = "") => {
    // The API takes values that the menus do not offer. They are shown, and kept.
    const odd = options.some(([value]) => value === table[name]) ? [] : [[table[name], other]];
    return h(SelectField, { ...field(name, label), options: [...options, ...odd] });
  };
  if (table.real_dice) return null;
  return h(
    Fold,
    { title: gettext("Clock, hints and pace") },
    menu("clock_s", gettext("Turn clock"), CLOCKS, inSeconds(table.clock_s ?? 0)),
    menu("hints", gettext("Hints"), HELP),
    menu("chances", gettext("Live chances of winning"), HELP),
    menu("pace_ms", gettext("The computer’s pace"), PACES, inSeconds(table.pace_ms / 1000)),
    menu("solo_goal", gettext("Alone, hints play for"), GOALS),
  );
}
