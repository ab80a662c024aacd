/** Who is up and who is next, and anything that is holding the table up. */

import { Clock } from "../board/clock.js";
import { isAway } from "../board/standings.js";
import { fill, gettext } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { nameOf } from "../table/story.js";
import { gameHeadline, lettered } from "./words.js";

/** @param {import("./words.js").Live} props */
export function Head({ store, view, state }) {
  const [headline, aside] = lines({ view, state });
  return h(
    "div",
    { class: "tv-head" },
    h("h1", { class: "one-line", style: lettered(headline), "aria-live": "polite" }, headline),
    flag({ store, view, state }),
    h("p", { class: "tv-aside one-line" }, aside),
  );
}

/** @type {(shown: import("./words.js").Shown) => [string, string]} */
function lines({ view, state }) {
  const { game, round, turn, players } = state;
  if (!game || game.over) {
    const host = players.find((player) => player.host);
    const waiting = game
      ? gettext("%(name)s can start another game")
      : gettext("%(name)s will start the game");
    return [
      game ? gameHeadline(state) : gettext("Shut the Box"),
      host ? fill(waiting, { name: host.name }) : "",
    ];
  }
  if (!turn) return [gettext("The scores are in"), gettext("Waiting for the host to confirm the round")];
  const name = nameOf(state, turn.player);
  const away =
    !state.settings.real_dice && players.some((player) => player.id === turn.player && isAway(player, view));
  const alone = round?.seats.length === 1;
  const notes = [
    turn.stand_in ? gettext("The stand-in is playing") : away && gettext("Away from the table"),
    turn.spare && gettext("Holding a spare roll"),
    round?.next
      ? fill(gettext("Next: %(name)s"), { name: nameOf(state, round.next) })
      : !alone && gettext("Last to play this round"),
  ];
  return [fill(gettext("%(name)s is up"), { name }), notes.filter(Boolean).join(" · ")];
}

/** @param {import("./words.js").Live} props */
function flag({ store, view, state: { door, turn } }) {
  if (view.status !== "online")
    return h("p", { class: "tv-flag urgent", role: "status" }, gettext("Reconnecting…"));
  if (door.paused) return h("p", { class: "tv-flag", role: "status" }, gettext("Paused"));
  return turn?.deadline && !turn.stand_in && !view.ending
    ? h(Clock, { deadline: turn.deadline, now: () => store.now() })
    : null;
}
