/** The host's controls for a planned night, and for the note that everyone sees. */

import { nightLine } from "../board/night.js";
import { submitting } from "../lib/controls.js";
import { fill, gettext, ngettext } from "../lib/i18n.js";
import { money } from "../lib/money.js";
import { h, useState } from "../lib/preact.js";
import { inPlay } from "../phone/context.js";
import { button } from "../settings/fields.js";
import { NoteFields, noteCommand } from "../settings/note.js";
import { canBePlanned, PlanFields, planCommand, planOf } from "../settings/plan.js";
import { someNames } from "../table/story.js";
import { control, Step } from "./parts.js";

/**
 * @import {Desk} from "./parts.js"
 * @import {ComponentChildren as Children} from "preact"
 */

/** @type {(desk: Desk, onPlan: () => void) => Children} */
export function nightControls(desk, onPlan) {
  const { state } = desk;
  const { night, settings } = state;
  if (!night || (night.over && !night.weekly)) {
    const note = gettext("Games start by themselves until last orders.");
    return canBePlanned(settings) && control(gettext("Plan a night"), note, onPlan);
  }
  const stands = night.over ? gettext("It repeats every week.") : nightLine(state, desk.now());
  return [
    !night.closing && control(gettext("Change the plan"), stands, onPlan),
    night.begun && !night.over ? closeNight(desk) : cancelNight(desk),
  ];
}

/** @param {Desk} desk */
function closeNight({ state, weigh }) {
  if (state.night?.closing)
    return h("p", { class: "note" }, gettext("The night closes when this game ends."));
  const leaders = Object.entries(state.tonight?.places ?? {}).flatMap(([id, place]) =>
    place === 1 ? id : [],
  );
  const champion = ngettext(
    "As it stands, %(names)s is champion.",
    "As it stands, %(names)s are champions.",
    leaders.length,
  );
  const prize = state.first_prize.night;
  const detail = [
    inPlay(state)
      ? gettext("The game in play is finished first, and no other starts.")
      : gettext("No more games start."),
    leaders.length > 0 && fill(champion, { names: someNames(state, leaders) }),
    inPlay(state) &&
      prize > 0 &&
      fill(gettext("First place then takes %(amount)s."), { amount: money(prize, state.settings.stakes) }),
    state.night?.weekly && gettext("Next week’s night stays planned."),
  ]
    .filter(Boolean)
    .join(" ");
  const label = gettext("Close the night");
  return control(label, gettext("You see the result first."), () =>
    weigh("close_night", {}, { title: gettext("Close the night?"), detail, label }),
  );
}

/** @param {Desk} desk */
function cancelNight({ state, weigh }) {
  const label = gettext("Cancel the plan");
  const detail = state.night?.weekly
    ? gettext("No night starts by itself, this week or after.")
    : gettext("The night will not start by itself.");
  const words = { title: gettext("Cancel the plan?"), detail, label, done: gettext("No night is planned.") };
  return control(label, detail, () => weigh("close_night", { cancel: true }, words));
}

/**
 * @param {object} props
 * @param {Desk} props.desk
 * @param {string} props.title
 * @param {() => import("../lib/types.js").Command} props.command
 * @param {() => void} props.onBack
 * @param {Children} [props.children]
 */
function FormStep({ desk: { run, send }, title, command, onBack, children }) {
  async function save() {
    const { type, ...fields } = command();
    await send(type, fields);
    onBack();
  }
  const submit = h("button", { class: "button primary" }, gettext("Save"));
  return h(
    Step,
    { title },
    h(
      "form",
      { class: "stack", onSubmit: submitting(() => run(save, gettext("Saved."))) },
      children,
      h("div", { class: "pair" }, button(gettext("Cancel"), onBack), submit),
    ),
  );
}

/** @param {{desk: Desk, onBack: () => void}} props */
export function PlanStep({ desk, onBack }) {
  const [plan, setPlan] = useState(() => planOf(desk.state.night));
  const fields = h(PlanFields, { plan, change: (part) => setPlan({ ...plan, ...part }) });
  return h(
    FormStep,
    { desk, title: gettext("Plan a night"), command: () => planCommand(plan), onBack },
    fields,
  );
}

/** @param {{desk: Desk, onBack: () => void}} props */
export function NoteStep({ desk, onBack }) {
  const { text = "", link = "" } = desk.state.note ?? {};
  const [note, setNote] = useState({ text, link: link ?? "" });
  const fields = h(NoteFields, { note, change: (part) => setNote({ ...note, ...part }) });
  const title = gettext("A note for everyone");
  return h(FormStep, { desk, title, command: () => noteCommand(note), onBack }, fields);
}
