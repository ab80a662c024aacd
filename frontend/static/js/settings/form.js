import { submitting } from "../lib/controls.js";
import { gettext } from "../lib/i18n.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { BoxSection, useOdds } from "./box.js";
import { draftOf, settingsOf } from "./draft.js";
import { button, formFoot, Notice, useAction } from "./fields.js";
import { FormatSection, TableSection } from "./game.js";
import { extrasOf, Nights, nightCommands } from "./nights.js";
import { StakesSection } from "./stakes.js";

const fetchChoices = () =>
  fetch("/rules/choices.json")
    .then((response) => response.json())
    .catch(() =>
      Promise.reject(new Error(gettext("The server cannot be reached. Check the connection and try again."))),
    );

/**
 * Every setting of a table, behind a few kinds of night.
 * A refusal is shown beside the button, and the form keeps what was typed.
 * @param {object} props
 * @param {import("../lib/types.js").Settings} props.settings Where the form starts.
 * @param {string} props.label Of the button.
 * @param {(settings: import("../lib/types.js").SettingsChange, commands: import("../lib/types.js").Command[]) => Promise<unknown>} props.onSubmit
 *   The commands are to be sent after the settings, in order.
 * @param {import("../lib/types.js").State} [props.state] Of a table that is already open.
 * @param {boolean} [props.owner] False for a co-host, who is offered only what they may change.
 * @param {import("preact").ComponentChildren} [props.children] Fields that come first.
 */
export function SettingsForm({ settings, state, label, onSubmit, owner = true, children }) {
  const [draft, setDraft] = useState(() => ({ ...draftOf(settings), ...extrasOf(state) }));
  const [choices, setChoices] = useState(/** @type {import("./draft.js").Choices | null} */ (null));
  const answer = useOdds(draft.rules);
  const action = useAction();
  const load = () => action.run(() => fetchChoices().then(setChoices));
  useEffect(() => void load(), []);
  if (!choices) return [h(Notice, { action }), action.refused && button(gettext("Try again"), load)];

  /** @type {import("./draft.js").SectionProps} */
  const section = {
    draft,
    choices,
    state,
    reads: (setting) => choices.reads[draft.format.kind].includes(setting),
    change: (part, change) => setDraft((now) => ({ ...now, [part]: { ...now[part], ...change } })),
  };
  const send = () =>
    action.run(() => action.once(onSubmit)(settingsOf(section, settings, owner), nightCommands(section)));
  return h(
    "form",
    { class: "settings stack", onSubmit: submitting(send) },
    children,
    h(Nights, { ...section, owner }),
    h(
      "div",
      { class: "folds stack" },
      h(FormatSection, { ...section, odds: answer.odds }),
      h(BoxSection, { ...section, answer }),
      owner && h(StakesSection, section),
      h(TableSection, section),
    ),
    !owner &&
      h(
        "p",
        { class: "note" },
        gettext("Only the table’s owner can change the stakes, or the kind of dice."),
      ),
    formFoot(action, label),
  );
}
