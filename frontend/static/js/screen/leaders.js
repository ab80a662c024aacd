/** Between the rounds of a game played together: who leads, and who has moved. */

import { climbs } from "../board/places.js";
import { fill, gettext, number } from "../lib/i18n.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { formatOf } from "../rules/formats.js";
import { TEMPO } from "../table/beats.js";
import { nameOf } from "../table/story.js";
import { isTogether } from "../table/turns.js";
import { climberLine, Ranking } from "./ranking.js";
import { teamsLine } from "./words.js";

/** @import {Shown} from "./words.js" */

const LEADERS = 5;
const LEADERS_MS = 5000;

/**
 * Whether the leaderboard is on show. It follows a round's result when all play together. With a shared box
 * the screen is needed for the next turn, so the chalkboard shows who moved instead.
 * @param {Shown} shown
 */
export function useLeaders({ view, state }) {
  const { game, round, last_round: last } = state;
  const [due, setDue] = useState(false);
  useEffect(() => {
    if (view.result) return setDue(true);
    const timer = setTimeout(() => setDue(false), LEADERS_MS * TEMPO);
    return () => clearTimeout(timer);
  }, [view.result]);
  // A new stage or a tie-break starts level, so it has no leaders.
  const carriesOn = round && last && !round.tie_break && game?.stage?.round !== 1;
  return Boolean(due && !view.result && carriesOn && isTogether(state) && round.seats.length > 2);
}

/** @param {Shown} props */
export function Leaders({ state }) {
  const { game, round, last_round: last } = state;
  if (!game || !last) return null;
  const moved = climbs(state);
  const byWins = formatOf(state.settings).tally === "wins";
  const totals = game.stage?.totals ?? game.totals;
  const placed = Object.entries(last.places).filter(([player]) => !game.out.includes(player));
  const level = placed.every(([, place]) => place === 1);
  const rows = placed
    .sort(([, a], [, b]) => a - b)
    .map(([player, place]) => ({
      player,
      place,
      name: nameOf(state, player),
      // The totals already hold any scores of the round that has begun.
      figure: byWins
        ? number(game.wins[player] ?? 0, 2)
        : String(totals[player] - (round?.scores[player] ?? 0)),
      climb: moved[player],
      crown: place === 1 && !level,
    }));
  const title = byWins
    ? gettext("Rounds won after round %(number)s")
    : gettext("Totals after round %(number)s");
  return h(Ranking, {
    title: fill(title, { number: last.number }),
    rows: rows.slice(0, LEADERS),
    columnRows: LEADERS,
    notes: [climberLine(rows), teamsLine(state)],
  });
}
