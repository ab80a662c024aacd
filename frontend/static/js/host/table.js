/** The host's controls for the game in play and for the table itself. */

import { fill, gettext } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { button } from "../settings/fields.js";

/** @typedef {import("./parts.js").Desk} Desk */

/** @type {(label: string, note: string, onClick: () => void, look?: string) => import("preact").VNode<any>} */
const control = (label, note, onClick, look) =>
  h("div", { class: "host-control" }, button(label, onClick, look), h("p", { class: "note" }, note));

/** @param {{desk: Desk}} props */
export function TableTab({ desk }) {
  const { game } = desk.state;
  const playing = game !== null && !game.over;
  return h(
    "div",
    { class: "stack" },
    playing && pause(desk),
    standIn(desk),
    playing && endGame(desk),
    lock(desk),
    changeCode(desk),
    deleteTable(desk),
  );
}

/** @param {Desk} desk */
function pause({ state, send, run }) {
  const toggle = () => run(() => send("pause", { on: !state.door.paused }));
  return state.door.paused
    ? control(gettext("Resume"), gettext("The game is paused."), toggle, "primary")
    : control(gettext("Pause"), gettext("Stops the moves and the clock."), toggle);
}

/** @param {Desk} desk */
function standIn({ state: { turn, players, settings }, ask, send }) {
  const player = players.find(({ id }) => id === turn?.player);
  if (!turn || !player || player.level || turn.stand_in || settings.real_dice) return null;
  const { name } = player;
  const label = gettext("Call the stand-in");
  return control(label, fill(gettext("A computer finishes the turn for %(name)s."), { name }), () =>
    ask({
      title: fill(gettext("Finish the turn for %(name)s?"), { name }),
      detail: gettext("A computer plays the rest of this turn, and the record says so."),
      label,
      work: () => send("stand_in", { step: turn.step }),
    }),
  );
}

/** @param {Desk} desk */
function endGame({ state, ask, send }) {
  const { kind, rounds } = state.settings.format;
  const openEnded = kind === "rounds" && rounds === null;
  const note = openEnded ? gettext("Most rounds won wins.") : gettext("It ends early, with no winner.");
  const stakes = openEnded
    ? gettext("Finished rounds stand, and the stakes of an unfinished one go back.")
    : gettext("Finished rounds stand. The stakes of an unfinished one, and of the game, go back.");
  const label = gettext("End the game");
  return control(label, note, () =>
    ask({
      title: gettext("End the game now?"),
      detail: `${note} ${stakes}`,
      label,
      work: () => send("end_game"),
      done: gettext("The game is over."),
    }),
  );
}

/** @param {Desk} desk */
function lock({ state, send, run }) {
  const toggle = () => run(() => send("lock", { on: !state.door.locked }));
  return state.door.locked
    ? control(gettext("Unlock the table"), gettext("It is locked: nobody new can join."), toggle, "primary")
    : control(gettext("Lock the table"), gettext("Keeps anyone new from joining."), toggle);
}

/** @param {Desk} desk */
function changeCode({ state: { code }, ask, send }) {
  const label = gettext("Change the code");
  return control(label, fill(gettext("The code is %(code)s."), { code }), () =>
    ask({
      title: gettext("Change the table’s code?"),
      detail: gettext(
        "The old code and link stop working. Players stay seated; watchers and the big screen need the new code.",
      ),
      label,
      work: () => send("change_code"),
      done: gettext("The table has a new code."),
    }),
  );
}

/** @param {Desk} desk */
function deleteTable({ state, ask, send }) {
  const label = gettext("Delete the table");
  const lost = gettext("Its games, standings and book go for everyone. This cannot be undone.");
  const owing = state.players.some(({ balance }) => balance !== 0);
  const question = {
    title: gettext("Delete this table for good?"),
    detail: owing ? `${lost} ${gettext("Some balances have not been settled.")}` : lost,
    label,
    work: () => send("delete_table").then(() => location.assign("/")),
  };
  return control(label, gettext("With its whole book."), () => ask(question), "danger");
}
