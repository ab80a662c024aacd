/** What was done to this phone's players by a host or the clock, and the one tap that brings them back. */

import { button } from "../lib/controls.js";
import { sign } from "../lib/elements.js";
import { fill, gettext, ngettext } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { recall, remember } from "../lib/storage.js";
import { useRead } from "../lib/use-read.js";
import { stakeLine } from "../rules/words.js";
import { nameOf, someNames } from "../table/story.js";
import { ownTurn } from "../table/turns.js";
import { inPlay } from "./context.js";

/** @import {Table} from "./context.js" */

const REASONS = {
  stakes: gettext("The stakes have changed. %(name)s sits out until they agree."),
  away: gettext("%(name)s was away, so the game began without them."),
  missed: gettext("%(name)s ran out of time, and is sitting out."),
  host: gettext("%(by)s sat %(name)s out."),
};

/** @param {{table: Table, player: import("../lib/types.js").Player}} props */
export function Benched({ table: { state, act }, player: { id, name, benched } }) {
  const { terms } = state.door;
  const read = useRead(terms);
  const sitIn = read ? () => act("sit_in", { by: id, terms }) : null;
  if (!benched) {
    const line = gettext("%(name)s ran out of time, so the game will not wait for them again.");
    return sign("missed", fill(line, { name }), button(gettext("I’m back"), sitIn, "primary"));
  }
  const covered = inPlay(state) && state.game?.covered.includes(id);
  const words = [
    fill(REASONS[benched.why], { name, by: nameOf(state, benched.by) }),
    covered &&
      ` ${gettext("The computer plays their seat in this game, for their stake, until they sit in.")}`,
    state.offers.staked && h("b", { class: "terms" }, " ", stakeLine(state)),
  ];
  const label = benched.why === "stakes" ? gettext("Agree and sit in") : gettext("Sit in");
  return sign("benched", words, button(label, sitIn, "primary"));
}

/**
 * Tells of turns that the stand-in finished, and who called it, since their player was not there to see.
 * @param {{table: Table}} props
 */
export function StoodIn({ table: { state, view, mine } }) {
  const { game } = state;
  const [told, setTold] = useState(() => recall("stood-in"));
  const seats = view.you.filter((id) => game?.stood_in[id]);
  const news = `${state.code}/${game?.number}/${seats.map((id) => game?.stood_in[id])}`;
  const stillOut = mine.some(({ id, missed, benched }) => seats.includes(id) && (missed || benched));
  if (!game || news === told || stillOut || ownTurn(state, view.you)?.stand_in) return null;
  function dismiss() {
    remember("stood-in", news);
    setTold(news);
  }
  const count = seats.reduce((turns, id) => turns + game.stood_in[id], 0);
  const callers = game.interventions
    .filter(({ act, player }) => act === "stand_in" && seats.includes(player ?? ""))
    .map(({ by }) => by);
  const line = ngettext(
    "The game could not wait, so the computer finished a turn for %(names)s.",
    "The game could not wait, so the computer finished %(count)s turns for %(names)s.",
    count,
  );
  const called = fill(gettext("It was called by %(names)s."), {
    names: someNames(state, [...new Set(callers)]),
  });
  return sign(
    "stood-in",
    [fill(line, { count, names: someNames(state, seats) }), callers.length > 0 && ` ${called}`],
    button(gettext("OK"), dismiss),
  );
}
