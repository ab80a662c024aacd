/** What the host can do about one player. */

import { fill, gettext } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { button, Fold, SelectField } from "../settings/fields.js";
import { Rename, Step } from "./parts.js";
import { SeatPass } from "./pass.js";

/** @typedef {{desk: import("./parts.js").Desk, player: import("./parts.js").Player}} PlayerProps */

/** @param {PlayerProps & {onBack: () => void, onClose: () => void}} props */
export function PlayerStep({ desk, player, onBack, onClose }) {
  const { id, name, level, host, phone, status } = player;
  const member = status !== "removed";
  const guest = member && !level && !host;
  /** @type {(type: string, after: () => void, words: {title: string, detail: string, label: string}) => any} */
  const confirmed = (type, after, { title, detail, label }) => {
    const work = () => desk.send(type, { player: id }).then(after);
    const ask = () => desk.ask({ title: fill(title, { name }), detail, label, work });
    return button(label, ask, type === "pass_host" ? "" : "danger");
  };
  return h(
    Step,
    { title: name },
    member && h(Rename, { desk, player }),
    member && h(Sitting, { desk, player }),
    guest &&
      h(SeatPass, {
        desk,
        player: id,
        label: phone ? gettext("Give the seat back on a new phone") : gettext("Give the seat to a phone"),
        note: fill(gettext("Have %(name)s scan this. It works once, within 15 minutes."), { name }),
      }),
    guest &&
      phone &&
      confirmed("pass_host", onClose, {
        title: gettext("Make %(name)s the host?"),
        detail: gettext("They get every control, and only they can pass the role back."),
        label: gettext("Make host"),
      }),
    !level && h(Merge, { desk, player, onBack }),
    !host &&
      h(
        "div",
        { class: "pair" },
        member &&
          confirmed("remove", onBack, {
            title: gettext("Remove %(name)s?"),
            detail: gettext("They lose their seat at once. Their balance stays in the book."),
            label: gettext("Remove"),
          }),
        !level &&
          confirmed("forget", onBack, {
            title: gettext("Erase the name %(name)s?"),
            detail: gettext(
              "They are removed, and their name goes from the book and records for good. Their scores and balance stay, with no name on them.",
            ),
            label: gettext("Erase name"),
          }),
      ),
    button(gettext("Back to the players"), onBack, "quiet"),
  );
}

/**
 * Only people themselves can agree to a stake, so the host sits in nobody else who has a phone.
 * @param {PlayerProps} props
 */
function Sitting({ desk: { send, run }, player: { id, status, phone, host } }) {
  if (status === "seated")
    return button(gettext("Sit out"), () => run(() => send("sit_out", { player: id })));
  return host || !phone ? button(gettext("Sit in"), () => run(() => send("sit_in", { player: id }))) : null;
}

/** @param {PlayerProps & {onBack: () => void}} props */
function Merge({ desk, player, onBack }) {
  const [chosen, setChosen] = useState("");
  const others = desk.state.players.filter(
    ({ id, level, status }) => id !== player.id && !level && status !== "removed",
  );
  const into = others.find(({ id }) => id === chosen) ?? others[0];
  if (!into) return null;
  const names = { name: player.name, into: into.name };
  const ask = () =>
    desk.ask({
      title: fill(gettext("Merge %(name)s into %(into)s?"), names),
      detail: fill(
        gettext("%(into)s takes over the balance and results of %(name)s. This cannot be undone."),
        names,
      ),
      label: gettext("Merge"),
      work: () => desk.send("merge", { player: player.id, into: into.id }).then(onBack),
      done: gettext("The two entries are now one."),
    });
  return h(
    Fold,
    { title: gettext("Here twice? Merge the entries") },
    h(
      "div",
      { class: "inline-form" },
      h(SelectField, {
        label: gettext("The entry to keep"),
        value: into.id,
        options: others.map(({ id, name }) => /** @type {[string, string]} */ ([id, name])),
        onChange: setChosen,
      }),
      button(gettext("Merge"), ask),
    ),
  );
}
