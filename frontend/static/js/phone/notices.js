/** Whatever stands between this phone and play, with the way past it. */

import { isAway } from "../board/standings.js";
import { button } from "../lib/controls.js";
import { sign } from "../lib/elements.js";
import { fill, gettext, ngettext } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { recall, remember } from "../lib/storage.js";
import { stakeLine } from "../rules/words.js";
import { nameOf, someNames } from "../table/story.js";
import { ownTurn, turnsOf } from "../table/turns.js";
import { inPlay } from "./context.js";
import { Lazy } from "./lazy.js";

/**
 * @import {Turn} from "../lib/types.js"
 * @import {Table} from "./context.js"
 * @import {ComponentChild as Child} from "preact"
 */

/** @type {(table: Table, player: import("../lib/types.js").Player) => Child} */
function seatNotice({ state, act, open }, { id, name, status }) {
  if (status !== "seated") {
    const line =
      status === "left" ? gettext("%(name)s has left the table.") : gettext("%(name)s is sitting out.");
    const label = gettext("Sit in");
    const sitIn = () =>
      state.offers.staked
        ? open({
            title: gettext("Play for stakes?"),
            label,
            note: stakeLine(state),
            command: { type: "sit_in", by: id },
          })
        : act("sit_in", { by: id });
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
export async function callStandIn({ act }, turns) {
  for (const { step } of turns) await act("stand_in", { step });
}

/** @param {Table} table */
function awayTurns(table) {
  const { state, view } = table;
  if (state.offers.slow) return [];
  const away = new Set(state.players.filter((player) => isAway(player, view)).map(({ id }) => id));
  return awaited(table).filter(({ player }) => away.has(player));
}

/**
 * Nothing about others is put above a box that its player is using, where it would move the tiles.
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
  return sign(
    "away",
    fill(line, { names }),
    table.hosting && button(gettext("Let the computer finish"), () => callStandIn(table, turns)),
  );
}

/**
 * For a host whose players are here, but not playing.
 * @param {{table: Table}} props
 */
export function WaitingOn({ table }) {
  const { state, view, hosting, open } = table;
  const turns = awaited(table);
  if (!hosting || ownTurn(state, view.you) || awayTurns(table).length === turns.length) return null;
  return turns.length > 1
    ? button(gettext("Let the computer finish for someone"), () => open("finish"))
    : button(gettext("Let the computer finish this turn"), () => callStandIn(table, turns));
}

/**
 * Someone who was away did not see it happen.
 * @param {{table: Table}} props
 */
function StoodIn({ table: { state, view } }) {
  const { game } = state;
  const [told, setTold] = useState(() => recall("stood-in"));
  const seats = view.you.filter((id) => game?.stood_in[id]);
  const news = `${state.code}/${game?.number}/${seats.map((id) => game?.stood_in[id])}`;
  if (!seats.length || news === told || ownTurn(state, view.you)?.stand_in) return null;
  function dismiss() {
    remember("stood-in", news);
    setTold(news);
  }
  const count = seats.reduce((turns, id) => turns + (game?.stood_in[id] ?? 0), 0);
  const line = ngettext(
    "The game could not wait, so the computer finished a turn for %(names)s.",
    "The game could not wait, so the computer finished %(count)s turns for %(names)s.",
    count,
  );
  return sign(
    "stood-in",
    fill(line, { count, names: someNames(state, seats) }),
    button(gettext("OK"), dismiss),
  );
}

const loadHostNotices = () => import("../host/notices.js").then((module) => module.HostNotices);

/** @param {Table} table */
const hasRunTheTable = ({ state: { door }, mine }) =>
  mine.some(({ id, host }) => host || [door.owner, door.away_host, door.relief].includes(id));

/** @param {{table: Table, onJoin: () => void}} props */
export function Notices({ table, onJoin }) {
  const { state, view, mine, hosting, act } = table;
  const resume = hosting && button(gettext("Resume"), () => act("pause", { on: false }));
  return h(
    "div",
    { class: "signs", role: "status", "aria-atomic": false },
    view.status === "slow" && sign("reconnecting", gettext("No answer yet. Trying again…")),
    view.status === "reconnecting" && sign("reconnecting", gettext("Reconnecting… Your seat is safe.")),
    state.door.paused && sign("paused", gettext("The game is paused."), resume),
    inPlay(state) && turnNotice(table),
    h(StoodIn, { table }),
    hasRunTheTable(table) && h(Lazy, { load: loadHostNotices, props: { table } }),
    !mine.length && sign("watching", gettext("You are watching."), button(gettext("Take a seat"), onJoin)),
    mine.map((player) => seatNotice(table, player)),
  );
}
