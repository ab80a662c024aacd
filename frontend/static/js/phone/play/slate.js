/** The slate above the box: whose turn it is or where you stand, and the score to beat. */

import { Clock } from "../../board/clock.js";
import { placeAndGap, standingWords } from "../../board/places.js";
import { fill, gettext } from "../../lib/i18n.js";
import { h } from "../../lib/preact.js";
import { formatOf, isOneRound } from "../../rules/formats.js";
import { progressLine, turnLine } from "../../table/story.js";
import { isTogether, ownTurn, turnsOf } from "../../table/turns.js";

/** @import {Table} from "../context.js" */

/** @param {Table} table */
function heading({ state, view: { you } }) {
  const turn = state.turn ?? ownTurn(state, you);
  if (turn) return turnLine(state, you, turn);
  if (!turnsOf(state).length) return gettext("All scores are in");
  const scores = state.round?.scores ?? {};
  const own = you.filter((seat) => seat in scores);
  if (!own.length) return gettext("Everyone plays at once");
  return own.length > 1 ? gettext("You have all played") : gettext("You have played");
}

/**
 * In a tug, a player is told their own part, even while they wait.
 * @param {Table} table
 */
function aim({ state, view: { you } }) {
  const { turn, round, settings } = state;
  if (formatOf(settings).roles) {
    const own = round?.seats.filter((seat) => you.includes(seat)) ?? [];
    if (!own.length || !turn) return progressLine(state);
    const opens = own.includes(turn.player) ? turn.reopening : !turn.reopening;
    return opens ? gettext("You win by opening them all") : gettext("You win by shutting them all");
  }
  if (!isOneRound(settings) || round?.tie_break) return progressLine(state);
  if (round?.seats.length !== 1) return gettext("The lowest score wins");
  return settings.solo_goal === "mean" ? gettext("Score as low as you can") : gettext("Try to shut the box");
}

/**
 * The score to aim for. It is called "to beat" only if beating it would win the game.
 * @type {(state: Table["state"]) => [string, number | null]}
 */
function target({ game, round, settings }) {
  const best = round?.to_beat ?? null;
  if (isOneRound(settings) || round?.tie_break) return [gettext("To beat"), best];
  return game?.standing.by === "total" && formatOf(settings).counted && game.round === settings.format.rounds
    ? [gettext("Total to beat"), game.standing.to_beat]
    : [gettext("Round’s best"), best];
}

/**
 * This phone's place in the game. With several rounds the line is there from the start, and is shortened
 * during a turn, so that the layout never shifts the tiles.
 * @param {Table} table
 */
function standing({ state, view: { you } }) {
  const { game, settings, offers } = state;
  const seats = Object.keys(game?.totals ?? {});
  const own = seats.filter((seat) => you.includes(seat));
  if (!own.length || seats.length < 2 || !offers.scored) return null;
  const playing = ownTurn(state, you)?.player;
  const seat = playing ?? (own.length === 1 ? own[0] : null);
  const words = seat && (playing ? placeAndGap : standingWords)(state, seat);
  if (!words && isOneRound(settings)) return null;
  return h("p", { class: "standing" }, words && fill(gettext("You are %(standing)s"), { standing: words }));
}

/** @type {(label: string, value: string | number) => import("preact").ComponentChild} */
const fact = (label, value) => h("span", null, label, " ", h("b", null, value));

/** @param {{table: Table}} props */
export function Slate({ table }) {
  const { state, view, store } = table;
  const { game, round, settings } = state;
  const own = ownTurn(state, view.you);
  const [lastToEnd] = turnsOf(state).sort((a, b) => (b.deadline ?? 0) - (a.deadline ?? 0));
  const { deadline, spare } = own ?? lastToEnd ?? {};
  const { roles, atStake } = formatOf(settings);
  const [label, score] = target(state);
  return h(
    "section",
    { class: own ? "slate chalk yours" : "slate chalk" },
    h("h2", null, heading(table)),
    deadline && !view.ending && h(Clock, { key: deadline, deadline, now: () => store.now() }),
    h(
      "p",
      null,
      h("span", null, aim(table)),
      game && atStake && !round?.tie_break && h("span", null, atStake(game)),
      roles && fact(gettext("Spare rolls"), spare ? 1 : 0),
      // The line's space is reserved, so that the tiles do not shift when someone else finishes.
      !roles && (score !== null || isTogether(state)) && fact(label, score ?? "–"),
    ),
    standing(table),
  );
}
