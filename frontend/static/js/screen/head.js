/** The headline: who is up, how the round stands or who has won, and anything that holds the table up. */

import { Clock } from "../board/clock.js";
import { championLine, champions, nightPhase } from "../board/night.js";
import { isAway } from "../board/standings.js";
import { colourOf } from "../lib/colours.js";
import { fill, gettext, ngettext } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { formatOf } from "../rules/formats.js";
import {
  endedByLine,
  exitLine,
  nameOf,
  namesOf,
  progressLine,
  someNames,
  winReason,
} from "../table/story.js";
import { countdown, nextLine } from "./night.js";
import { hasPodium } from "./podium.js";
import {
  cutLine,
  gameHeadline,
  isDecider,
  lettered,
  roundHeadline,
  starterLine,
  teamsLine,
  winningsLine,
} from "./words.js";

/**
 * @import {Shown} from "./words.js"
 * @typedef {{headline: string, notes: unknown[], about?: string[]}} Lines `about` are the players it names.
 */

const STRAGGLERS = 3;

/** @param {import("./words.js").Live & {scene: import("./show.js").SceneName}} props */
export function Head({ store, view, state, scene }) {
  const { headline, notes, about = [] } = sceneLines({ store, view, state }, scene);
  const sign = flag({ store, view, state });
  const lastOrders = nightPhase(state, store.now()) === "last" && gettext("Last orders");
  const aside = [lastOrders, ...notes].filter(Boolean).join(" · ");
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
    h("p", { class: "tv-aside", style: lettered(aside) }, aside),
  );
}

/** @type {(live: import("./words.js").Live, scene: import("./show.js").SceneName) => Lines} */
function sceneLines({ store, view, state }, scene) {
  const title = state.name || gettext("Shut the Box");
  const next = nextLine(state, store.now());
  switch (scene) {
    case "welcome":
      return { headline: title, notes: [next || starterLine({ view, state })] };
    case "league":
      return { headline: title, notes: [gettext("The league so far")] };
    case "night":
      return { headline: gettext("The night so far"), notes: [next || starterLine({ view, state })] };
    case "champion":
      return { headline: championLine(state), notes: [teamsLine(state)], about: champions(state) };
    default:
      return gameLines({ view, state });
  }
}

/** @param {Shown["state"]} state */
function standInLine(state) {
  const { winners = [], stood_in = {} } = state.game ?? {};
  const helped = winners.filter((id) => stood_in[id]);
  return (
    helped.length > 0 &&
    fill(gettext("The stand-in played for %(names)s"), { names: someNames(state, helped) })
  );
}

/** @type {(shown: Shown) => Lines} */
function gameLines({ view, state }) {
  const { game, round, turn, last_round: last } = state;
  if (game?.over) {
    const why = hasPodium(state)
      ? winReason(state) || roundHeadline(state)
      : endedByLine(state) || state.name;
    return { headline: gameHeadline(state), notes: [why, standInLine(state)], about: game.winners };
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
  const lone = isDecider(state) && !round?.tie_break;
  // A list of names fills the line, so it replaces what is at stake only once somebody has finished.
  const notes =
    count > STRAGGLERS ? [left, atStake || teamsLine(state)] : [(count === seats && atStake) || left];
  return { headline: lone ? gettext("The lowest score wins") : progressLine(state), notes };
}

/** @param {import("./words.js").Live} props */
function flag({ store, view, state }) {
  const { door, game, turn, turns } = state;
  if (view.status !== "online")
    return h("p", { class: "tv-flag urgent", role: "status" }, gettext("Reconnecting…"));
  if (door.paused) return h("p", { class: "tv-flag", role: "status" }, gettext("Paused"));
  if (!game || game.over) return countdown(state, store);
  // Show the earliest deadline. Seats that share a phone have later ones.
  const running = (turn ? [turn] : Object.values(turns)).flatMap(
    (each) => (!each.stand_in && each.deadline) || [],
  );
  const deadline = running.length ? Math.min(...running) : null;
  return deadline && !view.ending && !view.result ? h(Clock, { deadline, now: () => store.now() }) : null;
}
