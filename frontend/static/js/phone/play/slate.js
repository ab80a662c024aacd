/** The slate above the box: whose turn it is or where you stand, and what there is to play for. */

import { Clock } from "../../board/clock.js";
import { placeAmong } from "../../board/standings.js";
import { fill, gettext } from "../../lib/i18n.js";
import { money } from "../../lib/money.js";
import { h } from "../../lib/preact.js";
import { formatOf } from "../../rules/formats.js";
import { placeName, progressLine, turnLine } from "../../table/story.js";
import { isTogether, ownTurn, turnsOf } from "../../table/turns.js";

/** @import {Table} from "../context.js" */

/** @param {Table} table */
function heading({ state, view: { you } }) {
  const turn = state.turn ?? ownTurn(state, you);
  if (turn) return turnLine(state, you, turn);
  if (!turnsOf(state).length) return gettext("All scores are in");
  const scores = state.round?.scores ?? {};
  const own = you.filter((seat) => seat in scores);
  if (own.length !== 1)
    return own.length ? gettext("You have all played") : gettext("Everyone plays at once");
  return fill(gettext("You are %(place)s so far"), { place: placeName(placeAmong(scores, own[0])) });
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
  const oneRound = formatOf(settings).tally === "wins" && settings.format.rounds === 1;
  if (!oneRound || round?.tie_break) return progressLine(state);
  if (round?.seats.length !== 1) return gettext("The lowest score wins");
  return settings.solo_goal === "mean" ? gettext("Score as low as you can") : gettext("Try to shut the box");
}

/** @type {(label: string, value: string | number) => import("preact").ComponentChild} */
const fact = (label, value) => h("span", null, label, " ", h("b", null, value));

/** @param {{table: Table}} props */
export function Slate({ table }) {
  const { state, view, store } = table;
  const { game, round, pool, settings } = state;
  const own = ownTurn(state, view.you);
  const { deadline, spare } = own ?? turnsOf(state)[0] ?? {};
  const { roles, atStake } = formatOf(settings);
  const toBeat = round?.to_beat ?? null;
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
      // Its place is kept, so that no tile moves when someone else finishes.
      !roles && (toBeat !== null || isTogether(state)) && fact(gettext("To beat"), toBeat ?? "–"),
      state.offers.staked && fact(gettext("Pool"), money(pool, settings.stakes, { bare: true })),
    ),
  );
}
