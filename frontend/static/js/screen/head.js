/** The headline: who is up, how the round stands or who has won, and anything that holds the table up. */

import { Clock } from "../board/clock.js";
import { isAway } from "../board/standings.js";
import { colourOf } from "../lib/colours.js";
import { fill, gettext, ngettext } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { formatOf } from "../rules/formats.js";
import { exitLine, nameOf, namesOf, progressLine, someNames, winReason } from "../table/story.js";
import { hasPodium } from "./podium.js";
import { cutLine, gameHeadline, lettered, roundHeadline, winningsLine } from "./words.js";

/**
 * @import {Shown} from "./words.js"
 * @typedef {{headline: string, notes: unknown[], about?: string[]}} Lines `about` are the players it names.
 */

const STRAGGLERS = 3;

/** @param {import("./words.js").Live & {league: boolean}} props */
export function Head({ store, view, state, league }) {
  const { headline, notes, about = [] } = league ? overLeague(state) : lines({ view, state });
  const sign = flag({ store, view, state });
  const aside = notes.filter(Boolean).join(" · ");
  const colour = about.length === 1 && { "--colour": colourOf(about[0]) };
  return h(
    "div",
    { class: view.result || state.game?.over ? "tv-head result" : "tv-head" },
    h(
      "h1",
      { class: sign ? "flagged" : "", "aria-live": "polite" },
      h("span", { key: headline, class: "fitted", style: { ...lettered(headline), ...colour } }, headline),
    ),
    sign,
    h("p", { class: "tv-aside one-line", style: lettered(aside) }, aside),
  );
}

/** @type {(state: Shown["state"]) => Lines} */
const overLeague = ({ name }) => ({
  headline: name || gettext("Shut the Box"),
  notes: [gettext("The league so far")],
});

/** @type {(shown: Shown) => Lines} */
function lines({ view, state }) {
  const { game, round, turn, last_round: last } = state;
  if (!game) {
    const host = state.players.find((player) => player.host);
    const waiting = host && fill(gettext("%(name)s will start the game"), { name: host.name });
    return { headline: state.name || gettext("Shut the Box"), notes: [waiting] };
  }
  if (game.over) {
    const why = hasPodium(state) ? winReason(state) || roundHeadline(state) : state.name;
    return { headline: gameHeadline(state), notes: [why], about: game.winners };
  }
  if (view.result && last) {
    const next = turn && fill(gettext("Next: %(name)s"), { name: nameOf(state, turn.player) });
    const notes = [
      winningsLine(state),
      turn ? next : cutLine(state) || exitLine(state),
      round?.tie_break && fill(gettext("Tie-break: %(names)s"), { names: someNames(state, round.seats) }),
    ];
    return { headline: roundHeadline(state), notes, about: last.winners };
  }
  if (turn) return atTheBox({ view, state }, turn);
  if (Object.keys(state.turns).length) return atEveryBox(state);
  return {
    headline: gettext("The scores are in"),
    notes: [gettext("Waiting for the host to confirm the round")],
  };
}

/** @type {(shown: Shown, turn: import("../lib/types.js").Turn) => Lines} */
function atTheBox({ view, state }, turn) {
  const { game, round, players, settings } = state;
  const away =
    !settings.real_dice && players.some((player) => player.id === turn.player && isAway(player, view));
  const notes = [
    round?.tie_break ? gettext("Tie-break") : game && formatOf(settings).atStake?.(game),
    turn.stand_in ? gettext("The stand-in is playing") : away && gettext("Away from the table"),
    turn.spare && gettext("Holding a spare roll"),
    round?.next
      ? fill(gettext("Next: %(name)s"), { name: nameOf(state, round.next) })
      : round?.seats.length !== 1 && gettext("Last to play this round"),
  ];
  const headline = fill(gettext("%(name)s is up"), { name: nameOf(state, turn.player) });
  return { headline, notes, about: [turn.player] };
}

/** @type {(state: Shown["state"]) => Lines} */
function atEveryBox(state) {
  const { game, round, turns, settings } = state;
  const playing = Object.keys(turns);
  const [count, seats] = [playing.length, round?.seats.length ?? 0];
  const left =
    count <= STRAGGLERS
      ? fill(gettext("Still playing: %(names)s"), { names: namesOf(state, playing) })
      : fill(
          ngettext("%(count)s of %(seats)s still playing", "%(count)s of %(seats)s still playing", count),
          { count, seats },
        );
  const atStake = round?.tie_break
    ? gettext("The lowest score wins")
    : game && formatOf(settings).atStake?.(game);
  const lone = formatOf(settings).tally === "wins" && settings.format.rounds === 1 && !round?.tie_break;
  // Names take the whole line, and are news only once somebody has finished.
  const notes = count > STRAGGLERS ? [left, atStake] : [(count === seats && atStake) || left];
  return { headline: lone ? gettext("The lowest score wins") : progressLine(state), notes };
}

/** @param {import("./words.js").Live} props */
function flag({ store, view, state: { door, turn, turns } }) {
  if (view.status !== "online")
    return h("p", { class: "tv-flag urgent", role: "status" }, gettext("Reconnecting…"));
  if (door.paused) return h("p", { class: "tv-flag", role: "status" }, gettext("Paused"));
  const { deadline } =
    (turn ? [turn] : Object.values(turns)).find((each) => each.deadline && !each.stand_in) ?? {};
  return deadline && !view.ending && !view.result ? h(Clock, { deadline, now: () => store.now() }) : null;
}
