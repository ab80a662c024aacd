/** The kinds of night: one tap sets the game, and leaves the box and the stakes as they are. */

import { gettext } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { draftOf } from "./draft.js";
import { Chips } from "./fields.js";

/** @param {import("./draft.js").Draft} draft */
const nightOf = ({ format, table: { clock_s, real_dice } }) => ({ format, table: { clock_s, real_dice } });

/**
 * What tells one kind from another. A crowd that plays five rounds is still a crowd.
 * @type {(draft: ReturnType<typeof nightOf>) => unknown[]}
 */
const traits = ({ format, table }) => [table.real_dice, format.play, format.kind, table.clock_s];

/** @param {import("./draft.js").SectionProps & {owner: boolean}} props */
export function Nights({ draft, choices, change, owner }) {
  const nights = choices.nights
    .map(({ name, about, settings }) => ({ name, about, ...nightOf(draftOf(settings)) }))
    .filter(({ table }) => owner || table.real_dice === draft.table.real_dice);
  const chosen = nights.find((night) => String(traits(night)) === String(traits(nightOf(draft))));
  /** @param {(typeof nights)[number]} night */
  function onChange({ format, table }) {
    change("format", format);
    change("table", table);
  }
  const options = nights.map((night) => [
    night,
    [h("b", null, night.name), " ", h("small", null, night.about)],
  ]);
  return h(
    "div",
    { class: "nights" },
    h(Chips, { label: gettext("What kind of night?"), value: chosen, options, onChange }),
  );
}
