import { h } from "preact";
import { useState } from "preact/hooks";
import { gettext } from "../lib/i18n.js";
import { BoxSection, useOdds } from "./box.js";
import { draftOf, settingsOf } from "./draft.js";
import { Check, Notice, submitting, useAction } from "./fields.js";
import { FormatSection, TableSection } from "./game.js";
import { StakesSection } from "./stakes.js";

/**
 * Every setting of a table. A refusal is shown beside the button, and the form keeps what was typed.
 * @param {object} props
 * @param {import("../lib/types.js").Settings} props.settings Where the form starts.
 * @param {string} props.label Of the button.
 * @param {(settings: object) => Promise<unknown>} props.onSubmit
 * @param {import("preact").ComponentChildren} [props.children] Fields that come first.
 */
export function SettingsForm({ settings, label, onSubmit, children }) {
  const [draft, setDraft] = useState(() => draftOf(settings));
  const answer = useOdds(draft.rules);
  const action = useAction();
  /** @type {import("./draft.js").SectionProps} */
  const section = { draft, change: (part) => setDraft((now) => ({ ...now, ...part })) };
  return h(
    "form",
    {
      class: "settings",
      onSubmit: submitting(() => action.run(() => action.once(onSubmit)(settingsOf(draft, settings)))),
    },
    h(
      "div",
      null,
      children,
      h(Check, {
        label: gettext("Keep score for a real box"),
        checked: draft.table.real_dice,
        onChange: (real) => section.change({ table: { ...draft.table, real_dice: real } }),
      }),
    ),
    h(BoxSection, { ...section, answer }),
    h(FormatSection, { ...section, odds: answer.odds }),
    h(StakesSection, section),
    h(TableSection, section),
    h(
      "div",
      { class: "form-foot" },
      h(Notice, { action }),
      h("button", { type: "submit", class: "button primary big" }, label),
    ),
  );
}
