/** The host's controls for the game in play and for the table itself. */

import { OwnScreens } from "../door/screens.js";
import { fill, gettext, list } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { button } from "../settings/fields.js";
import { NoteStep, nightControls, PlanStep } from "./night.js";
import { control } from "./parts.js";
import { ScreenLink } from "./pass.js";

/** @import {Desk} from "./parts.js" */

const MOST_NAMED = 4;

/** @param {{desk: Desk, onKey: () => void}} props */
export function TableTab({ desk, onKey }) {
  const { game, night, note, code, door } = desk.state;
  const [step, setStep] = useState("");
  if (step) return h(step === "plan" ? PlanStep : NoteStep, { desk, onBack: () => setStep("") });
  const playing = game !== null && !game.over;
  return h(
    "div",
    { class: "stack" },
    (playing || door.paused || (night?.begun && !night.over)) && pause(desk),
    standIn(desk),
    playing && endGame(desk),
    nightControls(desk, () => setStep("plan")),
    control(gettext("A note for everyone"), note?.text ?? gettext("Such as the link to your call."), () =>
      setStep("note"),
    ),
    lock(desk),
    h(OwnScreens, { desk }),
    desk.owning && [
      control(
        gettext("Recovery key"),
        door.has_key ? gettext("You have made one.") : gettext("Your way back if this phone is lost."),
        onKey,
      ),
      changeCode(desk),
      h(ScreenLink, { key: code, desk }),
      h("a", { class: "button", href: `/t/${code}/book/league` }, gettext("League and past results")),
      h("a", { class: "button", href: `/t/${code}/book/league/teams` }, gettext("Teams")),
      download(desk),
      deleteTable(desk),
    ],
  );
}

/** @param {Desk} desk */
function pause({ state, send, run }) {
  const toggle = () => run(() => send("pause", { on: !state.door.paused }));
  return state.door.paused
    ? control(gettext("Resume"), gettext("The game is paused."), toggle, "primary")
    : control(gettext("Pause"), gettext("Stops the moves and every clock."), toggle);
}

/** @param {Desk} desk */
function standIn({ state: { turn, turns, players, settings }, ask, send }) {
  const late = (turn ? [turn] : Object.values(turns)).flatMap(({ player, step, stand_in }) =>
    players
      .filter(({ id, level }) => id === player && !level && !stand_in)
      .map(({ name }) => ({ name, step })),
  );
  if (!late.length || settings.real_dice) return null;
  const names = { name: list(late.map((each) => each.name)) };
  const [note, title] =
    late.length > MOST_NAMED
      ? [gettext("A computer finishes every box that is still in play."), gettext("Finish every box?")]
      : [gettext("A computer finishes the turn for %(name)s."), gettext("Finish the turn for %(name)s?")];
  const label = gettext("Call the stand-in");
  /** @param {import("../lib/types.js").Refusal} refusal Someone who has moved since then is not late. */
  const unlessMoved = (refusal) =>
    late.length > 1 && refusal.code === "stale" ? null : Promise.reject(refusal);
  return control(label, fill(note, names), () =>
    ask({
      title: fill(title, names),
      detail: gettext("A computer plays the rest of this turn, and the record says so."),
      label,
      async work() {
        for (const { step } of late) await send("stand_in", { step }).catch(unlessMoved);
      },
    }),
  );
}

/** @param {Desk} desk */
function endGame({ state: { round }, ask, send, run, weigh }) {
  const label = gettext("End the game");
  const done = gettext("The game is over.");
  const step = round?.confirm_step ?? null;
  /** @param {number} step */
  async function confirmFirst(step) {
    const { preview } = await send("confirm_round", { step, preview: true });
    await send("confirm_round", { step });
    if (!preview?.ends_game) await send("end_game");
    ask(null);
  }
  const words = {
    title: gettext("End the game now?"),
    detail:
      step === null
        ? gettext("Finished rounds stand. Any stakes that are still in the pool go back.")
        : gettext("This round’s scores are in, but not confirmed. Ending now throws them away."),
    instead:
      step !== null &&
      button(gettext("Confirm the round first"), () => run(() => confirmFirst(step), done), "primary"),
    label,
    done,
  };
  return control(label, gettext("You see the result first."), () => weigh("end_game", {}, words));
}

/** @param {Desk} desk */
function lock({ state, send, run }) {
  const toggle = () => run(() => send("lock", { on: !state.door.locked }));
  return state.door.locked
    ? control(
        gettext("Unlock the table"),
        gettext("It is locked: only its players and its own screens can see it."),
        toggle,
        "primary",
      )
    : control(
        gettext("Lock the table"),
        gettext("Keeps anyone new from joining, watching or reading the book."),
        toggle,
      );
}

/** @param {Desk} desk */
function changeCode({ state: { code }, ask, send }) {
  const label = gettext("Change the code");
  return control(label, fill(gettext("The code is %(code)s."), { code }), () =>
    ask({
      title: gettext("Change the table’s code?"),
      detail: gettext(
        "The old code and link stop working. Players stay seated, and a big screen that you have said is yours follows. Other screens and watchers need the new code.",
      ),
      label,
      work: () => send("change_code"),
      done: gettext("The table has a new code."),
    }),
  );
}

/** @param {Desk} desk */
function download({ state: { code } }) {
  const link = { class: "button", href: `/api/v1/tables/${code}/export`, download: "" };
  return h(
    "div",
    { class: "host-control" },
    h("a", link, gettext("Download the table")),
    h("p", { class: "note" }, gettext("All of it in one file, to keep or to move to another server.")),
  );
}

/** @param {Desk} desk */
function deleteTable({ state, ask, send }) {
  const label = gettext("Delete the table");
  const detail = gettext(
    "It closes for everyone at once. For 30 days you can bring it back, from this phone’s home page or with your recovery key. Then its games and book are erased for good.",
  );
  const owing = state.players.some(({ balance }) => balance !== 0);
  const question = {
    title: gettext("Delete this table?"),
    detail,
    lines: owing ? [gettext("Some balances have not been settled.")] : [],
    label,
    work: () => send("delete_table").then(() => location.assign("/#deleted")),
  };
  return control(label, gettext("You can undo it for 30 days."), () => ask(question), "danger");
}
