/** The kinds of night: one tap sets the game, and leaves the box and the stakes as they are. */

import { gettext } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { draftOf } from "./draft.js";
import { Check, Chips } from "./fields.js";
import { NoteFields, noteCommand } from "./note.js";
import { canBePlanned, PlanFields, planCommand, planOf } from "./plan.js";

/**
 * @import {Command, State} from "../lib/types.js"
 * @import {SectionProps} from "./draft.js"
 * @typedef {ReturnType<typeof extrasOf>} Extras
 */

/**
 * The parts of the form that are no settings, and are sent as commands of their own.
 * @param {State} [state] Missing while the table has yet to be opened.
 */
export const extrasOf = (state) => ({
  plan: { ...planOf(), on: false },
  kitty: { name: state?.door.kitty ?? "", edited: false },
  note: { text: "", link: "", edited: false },
});

/** @param {Pick<SectionProps["draft"], "format" | "table">} draft */
const nightOf = ({ format, table: { clock_s, real_dice } }) => ({ format, table: { clock_s, real_dice } });

/**
 * What tells one kind from another. A crowd that plays five rounds is still a crowd, and a wooden box
 * is one whatever is played on it.
 * @type {(draft: ReturnType<typeof nightOf>) => string}
 */
const traits = ({ format, table }) => String(table.real_dice || [format.play, format.kind, table.clock_s]);

/**
 * The plan and the note are offered here only for a new table. An open one has them in the host's panel.
 * @param {SectionProps} section
 */
const offersPlan = ({ draft: { format, table }, state }) =>
  !state && format.play === "together" && canBePlanned(table);

/** @param {SectionProps} section */
export const isPlanning = (section) => section.draft.plan.on && offersPlan(section);

/** @type {(section: SectionProps) => Command[]} */
export function nightCommands(section) {
  const { format, plan, note, kitty } = section.draft;
  if (isPlanning(section) && format.endless && format.kind === "rounds")
    throw new Error(gettext("A night that runs by itself needs games that end. Set a number of rounds."));
  const name = kitty.edited && kitty.name.trim();
  return [
    ...(name ? [/** @type {const} */ ({ type: "name_kitty", name })] : []),
    ...(note.edited ? [noteCommand(note)] : []),
    ...(isPlanning(section) ? [planCommand(plan)] : []),
  ];
}

/** @param {SectionProps & {owner: boolean}} props */
export function Nights({ owner, ...section }) {
  const { draft, choices, change, state } = section;
  const nights = choices.nights
    .map(({ settings, ...words }) => ({ ...words, ...nightOf(draftOf(settings)) }))
    .filter(({ table }) => owner || table.real_dice === draft.table.real_dice);
  const [tapped, setTapped] = useState("");
  const alike = nights.filter((night) => traits(night) === traits(nightOf(draft)));
  const chosen =
    alike.find(({ key }) => key === tapped) ??
    alike.find(({ format }) => format.rounds === draft.format.rounds) ??
    alike[0];
  /** @param {(typeof nights)[number]} night */
  function onChange({ key, format, table }) {
    setTapped(key);
    change("format", format);
    change("table", table);
  }
  const options = nights.map((night) => [
    night,
    [h("b", null, night.name), " ", h("small", null, night.about)],
  ]);
  const { plan, note } = draft;
  return [
    h(
      "div",
      { class: "nights" },
      h(Chips, { label: gettext("What kind of night?"), value: chosen, options, onChange }),
    ),
    !state &&
      (chosen?.key === "online" || note.edited) &&
      h(
        "div",
        { class: "stack" },
        h(NoteFields, { note, change: (part) => change("note", { ...part, edited: true }) }),
      ),
    offersPlan(section) &&
      h(
        "div",
        { class: "plan stack" },
        h(Check, {
          label: gettext("Run the night by itself, game after game"),
          value: plan.on,
          onChange: (on) => change("plan", { on }),
        }),
        plan.on && h(PlanFields, { plan, change: (part) => change("plan", part) }),
      ),
  ];
}
