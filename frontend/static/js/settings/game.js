/** Choosing the format, and how the table is run. */

import { fill, gettext, number } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { FORMATS, formatOf } from "../rules/formats.js";
import { duration } from "../rules/words.js";
import { TOGETHER_CLOCK_S } from "../table/turns.js";
import { bound, Check, Chips, Fold, SelectField, TextField } from "./fields.js";

/** @import {SectionProps} from "./draft.js" */

/** @param {SectionProps & {odds?: import("./box.js").Odds}} props */
export function FormatSection({ draft: { format, table }, change, reads, odds }) {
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
  const gist = [words.name, together ? gettext("all at once") : gettext("taking turns")].join(" · ");
  return h(
    Fold,
    { title: gettext("The game"), gist },
    h(Chips, { ...field("kind", gettext("How it is won")), options, note: words.about }),
    reads("rounds") &&
      !(format.endless && reads("endless")) &&
      h(TextField, {
        ...field("rounds", words.staged ? gettext("Rounds in each stage") : gettext("Number of rounds")),
        inputMode: "numeric",
      }),
    reads("limit") &&
      h(TextField, { ...field("limit", gettext("Limit")), inputMode: "numeric", note: limitNote }),
    reads("endless") && h(Check, field("endless", gettext("Play on until the host stops"))),
    // It stays while it is ticked, so that the host can mend what the server then refuses.
    (reads("play") || together) && h(Check, play),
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

/** @param {SectionProps & {owner: boolean}} props */
export function TableSection({ draft: { format, table }, choices, change, owner }) {
  const field = bound(table, (part) => change("table", part));
  /** @type {(name: keyof typeof table, label: string, options: unknown[][], other?: string) => any} */
  const menu = (name, label, options, other = "") => {
    // The API takes values that the menus do not offer. They are shown, and kept.
    const odd = options.some(([value]) => value === table[name]) ? [] : [[table[name], other]];
    return h(SelectField, { ...field(name, label), options: [...options, ...odd] });
  };
  /** @param {boolean} real_dice */
  function setDice(real_dice) {
    const needsClock = !real_dice && format.play === "together";
    change("table", { real_dice, clock_s: table.clock_s ?? (needsClock ? TOGETHER_CLOCK_S : null) });
  }
  const clocks = [
    [null, gettext("No clock")],
    ...choices.clocks.map((seconds) => [seconds, duration(seconds)]),
  ];
  const clock = table.clock_s ? duration(table.clock_s) : gettext("No clock");
  return h(
    Fold,
    { title: gettext("Clock, hints and dice"), gist: table.real_dice ? gettext("Real dice") : clock },
    owner && h(Check, { ...field("real_dice", gettext("Keep score for a real box")), onChange: setDice }),
    !table.real_dice && [
      menu("clock_s", gettext("Turn clock"), clocks, clock),
      menu("hints", gettext("Hints"), HELP),
      menu("chances", gettext("Live chances of winning"), HELP),
      menu("pace_ms", gettext("The computer’s pace"), PACES, duration(table.pace_ms / 1000)),
      menu("solo_goal", gettext("Alone, hints play for"), GOALS),
    ],
  );
}
