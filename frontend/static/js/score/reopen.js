import { button } from "../lib/controls.js";
import { fill, gettext } from "../lib/i18n.js";

/** @param {import("../phone/context.js").Table} table */
export function reopenButton({ state, view, open }) {
  const { game, last_round: round, door } = state;
  if (!game?.can_reopen || !round || !door.owner || !view.you.includes(door.owner)) return null;
  const label = fill(gettext("Reopen round %(number)s"), { number: round.number });
  const note = gettext(
    "Its scores can then be changed, and confirmed again. The book shows what is taken back.",
  );
  return button(label, () =>
    open({ title: label, label, note, command: { type: "reopen_round", by: door.owner } }),
  );
}
