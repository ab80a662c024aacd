/** What the host can do about one player. */

import { fill, gettext } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { stakeLine } from "../rules/words.js";
import { button, Fold } from "../settings/fields.js";
import { Rename, Step, usePlayerMenu } from "./parts.js";
import { SeatPass } from "./pass.js";

/** @typedef {{desk: import("./parts.js").Desk, player: import("../lib/types.js").Player}} PlayerProps */

/** @param {PlayerProps & {onBack: () => void, onClose: () => void}} props */
export function PlayerStep({ desk, player, onBack, onClose }) {
  const { id, name, level, host, phone, status, played } = player;
  const { owning } = desk;
  const member = status !== "removed";
  const other = !host && id !== desk.by;
  const guest = member && !level && other;
  /** @type {(type: "forget" | "pass_host" | "remove", words: import("./parts.js").Words, look?: string) => import("preact").ComponentChild} */
  const weighed = (type, words, look = "danger") =>
    button(
      words.label,
      () => desk.weigh(type, { player: id }, { ...words, title: fill(words.title, { name }) }),
      look,
    );
  const restore = () =>
    desk.run(
      () => desk.send("restore", { player: id }),
      fill(gettext("%(name)s is back at the table."), { name }),
    );
  const handOver = {
    title: gettext("Give the table to %(name)s?"),
    detail: gettext(
      "They own it from now on, with its book and every control. Your recovery key stops working, and only they can give the table back.",
    ),
    label: gettext("Give them the table"),
    after: onClose,
  };
  return h(
    Step,
    { title: name },
    owning && !member && button(gettext("Bring back to the table"), restore, "primary"),
    member && (owning || id === desk.by) && h(Rename, { desk, player }),
    member && h(Sitting, { desk, player }),
    owning &&
      guest &&
      h(SeatPass, {
        desk,
        player: id,
        label: phone ? gettext("Give the seat back on a new phone") : gettext("Give the seat to a phone"),
        note: fill(gettext("Have %(name)s scan this. It works once, within 15 minutes."), { name }),
      }),
    member && phone && !host && !level && h(Cohosting, { desk, player }),
    owning && guest && phone && weighed("pass_host", handOver, ""),
    owning && !level && h(Merge, { desk, player, onBack }),
    other &&
      h(
        "div",
        { class: "pair" },
        member &&
          (owning || !played) &&
          weighed("remove", {
            title: gettext("Remove %(name)s?"),
            detail: gettext(
              "They lose their seat at once, and their phone stays out until the owner brings them back. Their balance stays in the book.",
            ),
            label: gettext("Remove"),
            after: onBack,
          }),
        owning &&
          !level &&
          weighed("forget", {
            title: gettext("Erase the name %(name)s?"),
            detail: gettext(
              "They are removed, and their name goes from the book and records for good. Their scores and balance stay, with no name on them.",
            ),
            label: gettext("Erase name"),
            after: onBack,
          }),
      ),
    button(gettext("Back to the players"), onBack, "quiet"),
  );
}

/**
 * Only people themselves can agree to a stake, so the host sits in nobody else who has a phone.
 * @param {PlayerProps} props
 */
function Sitting({
  desk: { state, by, owning, send, run, weigh },
  player: { id, name, status, phone, level },
}) {
  const label = gettext("Sit out");
  const title = fill(gettext("Sit %(name)s out?"), { name });
  if (status === "seated") return button(label, () => weigh("sit_out", { player: id }, { title, label }));
  const offered = id === by || level || (owning && !phone && state.settings.real_dice);
  const sitIn = () => run(() => send("sit_in", { player: id, terms: state.door.terms }));
  const stakes = id === by && state.offers.staked && h("p", { class: "note" }, stakeLine(state));
  return offered ? [stakes, button(gettext("Sit in"), sitIn)] : null;
}

/** @param {PlayerProps} props */
function Cohosting({ desk: { state, by, owning, send, run, ask }, player: { id, name } }) {
  const set = (/** @type {boolean} */ on) => send("set_cohost", { player: id, on });
  if (id === by) return button(gettext("Step down as co-host"), () => run(() => set(false)));
  if (!owning) return null;
  if (state.door.cohosts.includes(id)) {
    const done = fill(gettext("%(name)s is no longer a co-host."), { name });
    return button(gettext("End co-hosting"), () => run(() => set(false), done));
  }
  const label = gettext("Make co-host");
  return button(label, () =>
    ask({
      title: fill(gettext("Make %(name)s a co-host?"), { name }),
      detail: gettext(
        "They can start, pause and end games, change the rules, plan a night, sit people out and keep score for a real box. The stakes and the book stay with you.",
      ),
      label,
      work: () => set(true),
      done: fill(gettext("%(name)s is a co-host."), { name }),
    }),
  );
}

/** @param {PlayerProps & {onBack: () => void}} props */
function Merge({ desk, player, onBack }) {
  const others = desk.state.players.filter(
    ({ id, level, status }) => id !== player.id && !level && status !== "removed" && status !== "kitty",
  );
  const [into, menu] = usePlayerMenu(gettext("The entry to keep"), others);
  if (!into) return null;
  const names = { name: player.name, into: into.name };
  const ask = () =>
    desk.weigh(
      "merge",
      { player: player.id, into: into.id },
      {
        title: fill(gettext("Merge %(name)s into %(into)s?"), names),
        detail: fill(
          [player.id, into.id].includes(desk.state.door.owner ?? "")
            ? gettext(
                "%(into)s takes over the balance and results of %(name)s, and the phones of both will own this table. This cannot be undone.",
              )
            : gettext("%(into)s takes over the balance and results of %(name)s. This cannot be undone."),
          names,
        ),
        label: gettext("Merge"),
        after: onBack,
        done: gettext("The two entries are now one."),
      },
    );
  return h(
    Fold,
    { title: gettext("Here twice? Merge the entries") },
    h("div", { class: "inline-form" }, menu, button(gettext("Merge"), ask)),
  );
}
