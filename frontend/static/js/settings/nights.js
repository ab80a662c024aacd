/** The kinds of night: one tap sets the game, and leaves the box and the stakes as they are. */

import { gettext } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { draftOf } from "./draft.js";
import { Check, Chips } from "./fields.js";
import { NoteFields, noteCommand } from "./note.js";
import { canBePlanned, PlanFields, planCommand, planOf } from "./plan.js";

/**
 * @import {Frame, State} from "../lib/types.js"
 * @import {SectionProps} from "./draft.js"
 * @typedef {ReturnType<typeof extrasOf>} Extras
 */

/**
 * The parts of the form that are no settings, and are sent as commands of their own.
 * @param {State} [state] Missing while the table has yet to be opened.
 */
export const extrasOf = (state) => ({
  plan: { ...planOf(), on: false, made: Boolean(state?.night && (!state.night.over || state.night.weekly)) },
  kitty: { name: state?.door.kitty ?? "", edited: false },
  note: { text: state?.note?.text ?? "", link: state?.note?.link ?? "", edited: false },
});

/** @param {Pick<SectionProps["draft"], "format" | "table">} draft */
const nightOf = ({ format, table: { clock_s, real_dice } }) => ({ format, table: { clock_s, real_dice } });

/**
 * What tells one kind from another. A crowd that plays five rounds is still a crowd.
 * @type {(draft: ReturnType<typeof nightOf>) => string}
 */
const traits = ({ format, table }) => String([table.real_dice, format.play, format.kind, table.clock_s]);

/** @param {SectionProps["draft"]} draft */
const offersPlan = ({ format, table, plan }) =>
  !plan.made && format.play === "together" && canBePlanned(table);

/** @param {SectionProps["draft"]} draft */
export const isPlanning = (draft) => draft.plan.on && offersPlan(draft);

/** @type {(draft: SectionProps["draft"]) => Frame[]} */
export function nightCommands(draft) {
  const { format, plan, note, kitty } = draft;
  if (isPlanning(draft) && format.endless && format.kind === "rounds")
    throw new Error(gettext("A night that runs by itself needs games that end. Set a number of rounds."));
  const name = kitty.edited && kitty.name.trim();
  return [
    ...(name ? [{ type: "name_kitty", name }] : []),
    ...(note.edited ? [noteCommand(note)] : []),
    ...(isPlanning(draft) ? [planCommand(plan)] : []),
  ];
}

/** @param {SectionProps & {owner: boolean}} props */
export function Nights({ draft, choices, change, owner }) {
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
    (chosen?.key === "online" || note.edited) &&
      h(
        "div",
        { class: "stack" },
        h(NoteFields, { note, change: (part) => change("note", { ...part, edited: true }) }),
      ),
    offersPlan(draft) &&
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
