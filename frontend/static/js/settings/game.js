/** Choosing the format, and how the table is run. */

import { fill, gettext, number } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { seated } from "../phone/context.js";
import { FORMATS, formatOf } from "../rules/formats.js";
import { duration } from "../rules/words.js";
import { TOGETHER_CLOCK_S } from "../table/turns.js";
import { bound, Check, Fold, SelectField, TextField } from "./fields.js";

/** @import {SectionProps} from "./draft.js" */

/** @param {SectionProps & {odds?: import("./box.js").Odds}} props */
export function FormatSection({ draft: { format, table }, choices, change, reads, odds }) {
  const field = bound(format, (part) => change("format", part));
  const usual = odds?.[`${format.kind}_limit`];
  const limitNote = usual
    ? fill(gettext("Leave it empty for the usual limit on this box: %(limit)s."), { limit: number(usual) })
    : gettext("Leave it empty for the usual limit on this box.");
  const options = Object.entries(FORMATS).map(([kind, { name }]) => [kind, name]);
  const words = formatOf({ format });
  const together = format.play === "together";
  const play = {
    label: gettext("Everyone plays at once, each on a box of their own"),
    value: together,
    /** @param {boolean} on */
    onChange(on) {
      change("format", { play: on ? "together" : "turns" });
      if (on && !table.real_dice) change("table", { clock_s: table.clock_s ?? TOGETHER_CLOCK_S });
    },
  };
  /** @param {typeof format.kind} kind */
  const setKind = (kind) =>
    change("format", { kind, ...(!choices.reads[kind].includes("play") && { play: "turns" }) });
  const gist = [words.name, together ? gettext("all at once") : gettext("taking turns")].join(" · ");
  return h(
    Fold,
    { title: gettext("The game"), gist },
    h(SelectField, {
      ...field("kind", gettext("How it is won")),
      options,
      note: words.about,
      onChange: setKind,
    }),
    reads("rounds") &&
      !(format.endless && reads("endless")) &&
      h(TextField, {
        ...field("rounds", words.staged ? gettext("Rounds in each stage") : gettext("Number of rounds")),
        inputMode: "numeric",
      }),
    reads("limit") &&
      h(TextField, { ...field("limit", gettext("Limit")), inputMode: "numeric", note: limitNote }),
    reads("endless") && h(Check, field("endless", gettext("Play on until the host stops"))),
    reads("play") && h(Check, play),
    reads("tie_break") && h(Check, field("tie_break", gettext("Settle a drawn game by a tie-break"))),
    reads("equal_turns") &&
      !together &&
      h(Check, field("equal_turns", gettext("Equal turns: play on after a shut box"))),
  );
}

const HELP = [
  [null, gettext("On, unless there are stakes")],
  [true, gettext("On")],
  [false, gettext("Off")],
];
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
export function TableSection({ draft: { format, table }, choices, change, state }) {
  if (table.real_dice) return null;
  const field = bound(table, (part) => change("table", part));
  /** @type {(name: keyof typeof table, label: string, options: unknown[][], other?: string) => any} */
  const menu = (name, label, options, other = "") => {
    // The API takes values that the menus do not offer. They are shown, and kept.
    const odd = options.some(([value]) => value === table[name]) ? [] : [[table[name], other]];
    return h(SelectField, { ...field(name, label), options: [...options, ...odd] });
  };
  const seats = state ? seated(state) : [];
  // The pace is also that of the stand-in, whom the others watch when they take turns against a clock.
  const paced = seats.some(({ level }) => level) || (table.clock_s !== null && format.play === "turns");
  const clocks = [
    [null, gettext("No clock")],
    ...choices.clocks.map((seconds) => [seconds, duration(seconds)]),
  ];
  const clock = table.clock_s ? duration(table.clock_s) : gettext("No clock");
  return h(
    Fold,
    { title: gettext("Clock and hints"), gist: clock },
    menu("clock_s", gettext("Turn clock"), clocks, clock),
    menu("hints", gettext("Hints"), HELP),
    menu("chances", gettext("Live chances of winning"), HELP),
    paced && menu("pace_ms", gettext("The computer’s pace"), PACES, duration(table.pace_ms / 1000)),
    seats.length === 1 && menu("solo_goal", gettext("Alone, hints play for"), GOALS),
  );
}
