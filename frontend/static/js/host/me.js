/** What players can do about their own seats. A phone may hold several. */

import { api } from "../lib/api.js";
import { fill, gettext } from "../lib/i18n.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { Sheet } from "../lib/sheet.js";
import { remember } from "../lib/storage.js";
import { button, Fold, Notice } from "../settings/fields.js";
import { Rename, Step, useDesk, usePlayerMenu } from "./parts.js";
import { PersonalLink, SeatPass } from "./pass.js";

/** @typedef {{desk: import("./parts.js").Desk, me: import("../lib/types.js").Player}} SeatProps */

/** @param {{table: import("../phone/context.js").Table, onClose: () => void}} props */
export function MyPanel({ table, onClose }) {
  const { you } = table.view;
  const mine = table.state.players.filter((player) => you.includes(player.id));
  const [me, menu] = usePlayerMenu(gettext("Player on this phone"), mine, you[0]);
  const { desk, action, prompt } = useDesk(table, me?.id);
  useEffect(() => {
    if (!me) onClose();
  }, [me]);
  if (!me) return null;
  return h(
    Sheet,
    { title: gettext("My name and phone"), onClose },
    prompt ?? [mine.length > 1 && menu, h(MySeat, { key: me.id, desk, me, onClose })],
    h(Notice, { action }),
  );
}

/** @param {SeatProps & {onClose: () => void}} props */
function MySeat({ desk, me, onClose }) {
  const [choosing, setChoosing] = useState(false);
  const heirs = desk.state.players.filter(
    ({ id, phone, level, status }) =>
      id !== me.id && phone && !level && (status === "seated" || status === "sitting_out"),
  );
  const erase = (/** @type {string} */ heir = "") =>
    desk.weigh("forget", heir ? { heir } : {}, {
      title: gettext("Erase your name?"),
      detail: gettext(
        "You leave the table for good, and your name goes from its book and records. Your scores and balance stay, with no name on them.",
      ),
      label: gettext("Erase my name"),
      after() {
        remember("name", null);
        onClose();
      },
    });
  const mustChoose = desk.owning && heirs.length > 0;
  if (choosing && mustChoose)
    return h(ChooseHeir, {
      heirs,
      first: desk.state.door.cohosts[0],
      onChoose: erase,
      onBack: () => setChoosing(false),
    });
  const signOutOthers = () =>
    desk.run(async () => {
      const { pass } = await desk.send("seat_pass");
      await desk.once(api)(`/tables/${desk.state.code}/claims`, { pass });
    }, gettext("Only this phone has your seat now."));
  return [
    h(Rename, { desk, player: me }),
    h(PersonalLink, { action: desk, label: gettext("Use another phone") }),
    h(
      Fold,
      { title: gettext("Move or sign out this seat only") },
      h(SeatPass, {
        desk,
        player: me.id,
        label: gettext("Move to a new phone"),
        note: gettext(
          "Open this on the new phone. It works once, and whoever has it gets your seat and balance.",
        ),
      }),
      button(gettext("Sign out my other phones"), signOutOthers),
    ),
    button(gettext("Erase my name"), mustChoose ? () => setChoosing(true) : erase, "danger"),
  ];
}

/** @param {{heirs: SeatProps["me"][], first?: string, onChoose: (heir: string) => void, onBack: () => void}} props */
function ChooseHeir({ heirs, first, onChoose, onBack }) {
  const [{ id, name }, menu] = usePlayerMenu(gettext("The new owner"), heirs, first);
  return h(
    Step,
    { title: gettext("First, who gets the table?") },
    h("p", null, gettext("You own this table. Its new owner gets the book and every control, for good.")),
    menu,
    h(
      "div",
      { class: "pair" },
      button(gettext("Cancel"), onBack),
      button(fill(gettext("Give it to %(name)s"), { name }), () => onChoose(id), "danger"),
    ),
  );
}
