/** Notices of whatever stops this phone from playing, each with the button that resolves it. */

import { isAway } from "../board/standings.js";
import { button } from "../lib/controls.js";
import { sign } from "../lib/elements.js";
import { fill, gettext, ngettext } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { stakeLine } from "../rules/words.js";
import { nameOf, someNames } from "../table/story.js";
import { ownTurn, turnsOf } from "../table/turns.js";
import { caretaker, inPlay } from "./context.js";
import { Lazy } from "./lazy.js";

/**
 * @import {Turn} from "../lib/types.js"
 * @import {Table} from "./context.js"
 * @import {ComponentChild as Child} from "preact"
 */

const loadBenched = () => import("./benched.js").then((module) => module.Benched);
const loadStoodIn = () => import("./benched.js").then((module) => module.StoodIn);
const loadPushOffer = () => import("../push/offer.js").then((module) => module.PushOffer);
const loadHostNotices = () => import("../host/notices.js").then((module) => module.HostNotices);

/** @type {(table: Table, player: import("../lib/types.js").Player) => Child} */
function seatNotice(table, player) {
  const { state, act, open } = table;
  const { id, name, status, benched, missed } = player;
  if (benched || (missed && status === "seated"))
    return h(Lazy, { key: `${id} benched`, load: loadBenched, props: { table, player } });
  if (status !== "seated") {
    const line =
      status === "left" ? gettext("%(name)s has left the table.") : gettext("%(name)s is sitting out.");
    const label = gettext("Sit in");
    const fields = { by: id, terms: state.door.terms };
    const sitIn = () =>
      state.offers.staked
        ? open({
            title: gettext("Play for stakes?"),
            label,
            note: stakeLine(state),
            command: { type: "sit_in", ...fields },
          })
        : act("sit_in", fields);
    return sign(id, fill(line, { name }), button(label, sitIn));
  }
  const { game, round } = state;
  if (!game || !round || round.seats.includes(id)) return null;
  const later = game.admits
    ? gettext("%(name)s plays from the next round.")
    : gettext("%(name)s plays from the next game.");
  const played = game.out.includes(id) || (round.tie_break && id in game.totals);
  return sign(id, fill(played ? gettext("%(name)s is out of this game.") : later, { name }));
}

/**
 * The turns of people on other phones, which the game waits for.
 * @param {Table} table
 */
export function awaited({ state, view }) {
  const people = new Set(
    state.players.flatMap(({ id, level }) => (level || view.you.includes(id) ? [] : id)),
  );
  return state.door.paused ? [] : turnsOf(state).filter((turn) => people.has(turn.player) && !turn.stand_in);
}

/** @type {(table: Table, turns: Turn[]) => Promise<void>} */
export async function callStandIn(table, turns) {
  for (const { step } of turns) await table.act("stand_in", { step, by: table.host ?? caretaker(table) });
}

/** @param {Table} table */
function awayTurns(table) {
  const { state, view } = table;
  if (state.offers.slow) return [];
  const away = new Set(state.players.filter((player) => isAway(player, view)).map(({ id }) => id));
  return awaited(table).filter(({ player }) => away.has(player));
}

/**
 * A notice about another player's turn. None shows during one's own, where it would shift the tiles.
 * @param {Table} table
 */
function turnNotice(table) {
  const { state, view, open } = table;
  const own = ownTurn(state, view.you);
  const shown = state.turn ?? own;
  if (shown?.stand_in)
    return sign(
      "stand-in",
      fill(gettext("The computer is finishing for %(name)s."), { name: nameOf(state, shown.player) }),
    );
  if (own || state.settings.real_dice) return null;
  const turns = state.offers.slow ? awaited(table) : awayTurns(table);
  if (!turns.length) return null;
  const names = someNames(
    state,
    turns.map(({ player }) => player),
    3,
  );
  if (state.offers.slow) {
    const line = ngettext("%(names)s has yet to play.", "%(names)s have yet to play.", turns.length);
    return sign(
      "slow",
      fill(line, { names }),
      button(gettext("Send a nudge"), () => open("nudge")),
    );
  }
  const line = ngettext("%(names)s is away.", "%(names)s are away.", turns.length);
  const gone = caretaker(table) ? (view.unattended?.stand_in ?? []) : [];
  const callable = turns.filter(({ player }) => table.hosting || gone.includes(player));
  return sign(
    "away",
    fill(line, { names }),
    callable.length > 0 && button(gettext("Let the computer finish"), () => callStandIn(table, callable)),
  );
}

/**
 * Tells a host who is not playing which turns the game is waiting for.
 * @param {{table: Table}} props
 */
export function WaitingOn({ table }) {
  const { state, view, hosting, open } = table;
  const turns = awaited(table);
  if (!hosting || ownTurn(state, view.you) || awayTurns(table).length === turns.length) return null;
  // Ask for confirmation before the stand-in takes a turn with stakes, or one in a slow game.
  return turns.length > 1 || state.offers.slow || state.offers.staked
    ? button(gettext("Let the computer finish for someone"), () => open("finish"))
    : button(gettext("Let the computer finish this turn"), () => callStandIn(table, turns));
}

/**
 * Notifications are offered only where someone would otherwise have to keep looking.
 * @param {Table} table
 */
const wantsPush = ({ state: { offers, night, door }, mine, host }) =>
  isSecureContext &&
  mine.length > 0 &&
  (offers.slow || night !== null || (host === door.owner && door.asks.length > 0));

/** @param {{table: Table, onJoin: () => void}} props */
export function Notices({ table, onJoin }) {
  const { state, view, mine, host, act } = table;
  const by = host ?? (view.unattended?.resume ? caretaker(table) : undefined);
  const resume = by && button(gettext("Resume"), () => act("pause", { on: false, by }));
  const stoodIn = view.you.some((id) => state.game?.stood_in[id]);
  return h(
    "div",
    { class: "signs", role: "status", "aria-atomic": false },
    view.status === "slow" && sign("reconnecting", gettext("No answer yet. Trying again…")),
    view.status === "reconnecting" && sign("reconnecting", gettext("Reconnecting… Your seat is safe.")),
    state.door.paused && sign("paused", gettext("The game is paused."), resume),
    inPlay(state) && turnNotice(table),
    stoodIn && h(Lazy, { key: "stood-in", load: loadStoodIn, props: { table } }),
    host && h(Lazy, { key: "host", load: loadHostNotices, props: { table } }),
    wantsPush(table) && h(Lazy, { key: "push", load: loadPushOffer, props: { table } }),
    !mine.length && sign("watching", gettext("You are watching."), button(gettext("Take a seat"), onJoin)),
    mine.map((player) => seatNotice(table, player)),
  );
}
