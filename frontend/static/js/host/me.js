import { gettext } from "../lib/i18n.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { Sheet } from "../lib/sheet.js";
import { remember } from "../lib/storage.js";
import { button, Notice, SelectField, useAction } from "../settings/fields.js";
import { Rename, useQuestion } from "./parts.js";
import { SeatPass } from "./pass.js";

/**
 * What players can do about their own seats. A phone may hold several.
 * @param {import("../lib/types.js").PanelProps} props
 */
export function MyPanel({ state, you, send, onClose }) {
  const mine = state.players.filter((player) => you.includes(player.id));
  const [chosen, setChosen] = useState(you[0]);
  const action = useAction();
  const { ask, prompt } = useQuestion(action);
  const me = mine.find((player) => player.id === chosen) ?? mine[0];
  useEffect(() => {
    if (!me) onClose();
  }, [me]);
  if (!me) return null;
  /** @type {import("./parts.js").Desk} */
  const desk = {
    state,
    ask,
    run: action.run,
    once: action.once,
    send: (type, fields) => action.once(send)(type, { ...fields, by: me.id }),
  };
  return h(
    Sheet,
    { title: gettext("My name and phone"), onClose },
    prompt ?? [
      mine.length > 1 &&
        h(SelectField, {
          label: gettext("Player on this phone"),
          value: me.id,
          options: mine.map(({ id, name }) => /** @type {[string, string]} */ ([id, name])),
          onChange: setChosen,
        }),
      h(MySeat, { key: me.id, desk, me, onClose }),
    ],
    h(Notice, { action }),
  );
}

/** @param {{desk: import("./parts.js").Desk, me: import("./parts.js").Player, onClose: () => void}} props */
function MySeat({ desk, me, onClose }) {
  const erase = () =>
    desk.ask({
      title: gettext("Erase your name?"),
      detail: gettext(
        "You leave the table for good, and your name goes from its book and records. Your scores and balance stay, with no name on them.",
      ),
      label: gettext("Erase my name"),
      work: async () => {
        await desk.send("forget");
        remember("name", null);
        onClose();
      },
    });
  const takeBack = () => desk.run(() => desk.send("take_host"), gettext("You are the host again."));
  return [
    desk.state.door.away_host === me.id && button(gettext("Be the host again"), takeBack, "primary"),
    h(Rename, { desk, player: me }),
    h(SeatPass, {
      desk,
      player: me.id,
      label: gettext("Move to a new phone"),
      note: gettext(
        "Open this on the new phone. It works once, and whoever has it gets your seat and balance.",
      ),
    }),
    button(gettext("Erase my name"), erase, "danger"),
  ];
}
