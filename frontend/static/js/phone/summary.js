/** How a round and a game came out for this phone's players, in sentences that are both shown and spoken. */

import { championLine, nightLine } from "../board/night.js";
import { crowned, placeAndGap, placesOf, placeWords } from "../board/places.js";
import { poolsOf } from "../board/pools.js";
import { fill, gettext, list, ngettext, number } from "../lib/i18n.js";
import { money } from "../lib/money.js";
import { formatOf, isOneRound } from "../rules/formats.js";
import { endedByLine, nameOf, progressLine, someNames, winReason } from "../table/story.js";
import { carriedLine, WINNERS_PAID } from "./result.js";

/** @import {Cue, State} from "../lib/types.js" */

/** @type {(state: State, you: string[]) => string[]} */
const ownSeats = ({ game }, you) => you.filter((id) => id in (game?.totals ?? {}));

/** @type {(state: State, you: string[]) => string[]} */
export function placeLines(state, you) {
  const places = placesOf(state);
  const line = you.length > 1 ? gettext("%(name)s came %(standing)s") : gettext("You came %(standing)s");
  return you
    .filter((id) => Object.keys(places).length > 2 && places[id] > 1)
    .map((id) => fill(line, { name: nameOf(state, id), standing: placeWords(places, id) }));
}

/**
 * Whose winnings a game's result gives: those who won most, and this phone's players.
 * @type {(state: State, you: string[]) => string[]}
 */
export function paidSeats(state, you) {
  const net = state.game?.net ?? {};
  const winners = Object.keys(net).filter((id) => net[id] > 0);
  const most = winners.sort((a, b) => net[b] - net[a]).slice(0, WINNERS_PAID);
  return [...new Set([...most, ...you.filter((id) => id in net)])];
}

/**
 * How this phone's players stand for the night, once that is more than the game just played.
 * @type {(state: State, you: string[]) => string[]}
 */
export function nightLines(state, you) {
  const { tonight, night, settings } = state;
  if (!tonight || (tonight.games < 2 && !night?.games)) return [];
  return you
    .filter((id) => id in tonight.places && Object.keys(tonight.places).length > 1)
    .map((id) => {
      const net = tonight.net[id] ?? 0;
      const [up, down] = [
        gettext("Over the evening, %(name)s is %(standing)s, and up %(amount)s."),
        gettext("Over the evening, %(name)s is %(standing)s, and down %(amount)s."),
      ];
      const line = net > 0 ? up : net < 0 ? down : gettext("Over the evening, %(name)s is %(standing)s.");
      const amount = money(Math.abs(net), settings.stakes);
      return fill(line, { name: nameOf(state, id), standing: placeWords(tonight.places, id), amount });
    });
}

/**
 * Spoken with "up" and "down", since a screen reader may pass over a sign.
 * @type {(state: State, line: string, net: Record<string, number>, seats: string[]) => string}
 */
function amountsLine(state, line, net, seats) {
  const amounts = seats.map((id) => {
    const change = net[id] ?? 0;
    const [up, down] = [gettext("%(name)s is up %(amount)s"), gettext("%(name)s is down %(amount)s")];
    return fill(change > 0 ? up : change < 0 ? down : gettext("%(name)s is even"), {
      name: nameOf(state, id),
      amount: money(Math.abs(change), state.settings.stakes),
    });
  });
  return amounts.length ? fill(line, { amounts: list(amounts) }) : "";
}

/** @type {(state: State, kinds: string[]) => string[]} */
const poolLines = (state, kinds) =>
  poolsOf(state)
    .filter(({ kind }) => kinds.includes(kind))
    .map(({ name, amount, first }) =>
      fill(gettext("%(pool)s: %(amount)s, of which first place would win %(first)s."), {
        pool: name,
        amount: money(amount, state.settings.stakes),
        first: money(first, state.settings.stakes),
      }),
    );

/** @type {(state: State, id: string) => string} What decides the game, for one seat. */
function tallyOf({ game, settings }, id) {
  if (formatOf(settings).tally === "wins")
    return fill(gettext("Rounds won: %(wins)s"), { wins: number(game?.wins[id] ?? 0, 2) });
  if (!formatOf(settings).tally || (formatOf(settings).staged && game?.over)) return "";
  // In a cup, give no total if a stage has just ended, since the totals have been reset.
  const total = game?.stage ? game.stage.round > 1 && game.stage.totals[id] : game?.totals[id];
  return typeof total === "number" ? fill(gettext("Total: %(total)s"), { total }) : "";
}

/** @type {(state: State, you: string[]) => string[]} */
function afterRound(state, you) {
  const { game, last_round: round } = state;
  if (!game || !round || game.over || isOneRound(state.settings)) return [];
  const [leaders, own] = [crowned(state), ownSeats(state, you)];
  const leads = ngettext("%(names)s leads the game.", "%(names)s lead the game.", leaders.length);
  const standings = own.flatMap((id) => {
    const standing = placeAndGap(state, id);
    const place =
      standing && fill(gettext("%(name)s is %(standing)s."), { name: nameOf(state, id), standing });
    return [place, tallyOf(state, id)];
  });
  const staked = own.filter((id) => id in round.net);
  return [
    leaders.length ? fill(leads, { names: someNames(state, leaders) }) : "",
    ...standings,
    amountsLine(state, gettext("This round, %(amounts)s."), round.net, staked),
    carriedLine(state),
    amountsLine(
      state,
      gettext("In the game so far, with its stakes paid in, %(amounts)s."),
      game.net,
      own.filter((id) => id in game.net),
    ),
    progressLine(state),
  ];
}

/** @type {(present: State, you: string[], now: number) => string[]} */
function afterGame(present, you, now) {
  const state = { ...present, settings: present.game?.settings ?? present.settings };
  const losing = ownSeats(state, you).some((id) => !state.game?.winners.includes(id));
  return [
    winReason(state),
    endedByLine(state),
    ...placeLines(state, you),
    ...(you.length === 1 && losing && !isOneRound(state.settings) ? [tallyOf(state, you[0])] : []),
    amountsLine(state, gettext("In this game, %(amounts)s."), state.game?.net ?? {}, paidSeats(state, you)),
    ...nightLines(present, you),
    ...poolLines(present, ["night"]),
    present.night?.begun && !present.night.over ? nightLine(present, now) : "",
  ];
}

/**
 * What a screen reader is told after an event's own line.
 * @type {(cue: Cue | {type: "pools_opened", kinds: string[]}, state: State, you: string[], now: number) => string[]}
 */
export function summary(cue, state, you, now) {
  const { type } = cue;
  if (type === "game_started") return isOneRound(state.settings) ? [] : [progressLine(state)];
  if (type === "pools_opened") return poolLines(state, cue.kinds);
  if (type === "round_ended") return afterRound(state, you);
  if (type === "game_ended") return afterGame(state, you, now);
  return type === "night_closed" ? [championLine(state), ...nightLines(state, you)] : [];
}
