/** The evening on the big screen: the countdown to each game, the night's table and its champion. */

import {
  Countdown,
  lastOrdersLine,
  nextNightLine,
  nightLine,
  nightPhase,
  nightTable,
} from "../board/night.js";
import { poolsOf } from "../board/pools.js";
import { fill, gettext, ngettext, number } from "../lib/i18n.js";
import { money } from "../lib/money.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { nameOf } from "../table/story.js";
import { Board } from "./board.js";
import { inEvenParts, Ranking } from "./ranking.js";
import { amountText, kittyLine, teamsLine } from "./words.js";

/**
 * @import {State} from "../lib/types.js"
 * @import {TableStore} from "../table/store.js"
 * @typedef {ReturnType<typeof nightTable>} Rows
 */

const HOUR_MS = 3600 * 1000;
/** From this long before a planned night, the welcome replaces the last game's result. */
const DOORS_OPEN_MS = 3 * HOUR_MS;
const COLUMN_ROWS = 10;
const PAGE_ROWS = 3 * COLUMN_ROWS;
const MOST_ROWS = 4 * PAGE_ROWS;

/**
 * The night's phase. It redraws every second, since the server sends nothing at last orders.
 * @type {(store: TableStore, state: State) => ReturnType<typeof nightPhase>}
 */
export function useNightPhase(store, state) {
  const [, redraw] = useState(0);
  const planned = state.night !== null;
  useEffect(() => {
    const timer = planned ? setInterval(() => redraw((ticks) => ticks + 1), 1000) : 0;
    return () => clearInterval(timer);
  }, [planned]);
  return nightPhase(state, store.now());
}

/** @type {(state: State) => number | null} When the next night starts, if one is planned and has not begun. */
export const startOf = ({ night }) =>
  night?.over ? night.next_starts_at : night && !night.begun ? night.starts_at : null;

/** @type {(state: State, now: number) => boolean} Whether a planned night's first game is near. */
export function doorsAreOpen(state, now) {
  const { night } = state;
  if (night?.begun && !night.over) return !night.games;
  return (startOf(state) ?? Infinity) - now < DOORS_OPEN_MS;
}

/** @type {(state: State) => boolean} Whether the night is over, and no game has been played since. */
export const hasChampion = ({ night, game }) =>
  Boolean(night?.over && night.last_game === game?.number && Object.keys(night.places ?? {}).length);

/**
 * What comes next, for a table between games.
 * @type {(state: State, now: number) => string}
 */
export function nextLine(state, now) {
  const { night } = state;
  if (!night?.over) {
    const breaking = night && nightPhase(state, now) === "break";
    return breaking ? lastOrdersLine(night.ends_at, now) : nightLine(state, now);
  }
  const start = startOf(state);
  return start ? nextNightLine(start, now) : "";
}

/** @type {(state: State, store: TableStore) => import("preact").ComponentChild} */
export function countdown(state, store) {
  const now = () => store.now();
  const breaking = nightPhase(state, now()) === "break";
  const until = breaking ? state.night?.next_game_at : startOf(state);
  if (!until || (!breaking && (until < now() || until - now() > HOUR_MS))) return null;
  const label = breaking && state.night?.games ? gettext("Next game in") : gettext("First game in");
  return h("p", { class: "tv-flag tv-countdown" }, h("small", null, label), h(Countdown, { until, now }));
}

/**
 * The pages of the evening's table. After a single game they would only repeat its result.
 * @type {(state: State) => Rows[]}
 */
export function nightPages(state) {
  const { tonight, night } = state;
  const underWay = night?.begun && !night.over;
  const worthIt = tonight && (tonight.games > 1 || underWay || teamsLine(state));
  const rows = worthIt ? nightTable(state).slice(0, MOST_ROWS) : [];
  return rows.length > 1 ? inEvenParts(rows, PAGE_ROWS) : [];
}

/** @param {State} state */
const gamesLine = ({ tonight }) => {
  const count = tonight?.games ?? 0;
  return fill(ngettext("Points after %(count)s game", "Points after %(count)s games", count), { count });
};

/** @param {State} state */
const staked = ({ tonight }) => Object.values(tonight?.net ?? {}).some(Boolean);

/** @param {{state: State, rows: Rows}} props */
export function NightTable({ state, rows }) {
  const { stakes } = state.settings;
  const pool = poolsOf(state).find(({ kind }) => kind === "night");
  const prize = gettext("Night pool %(amount)s, of which first place takes %(first)s");
  const level = nightTable(state).every(({ place }) => place === 1);
  return h(Ranking, {
    title: teamsLine(state) || gamesLine(state),
    columnRows: COLUMN_ROWS,
    rows: rows.map(({ id, place, points, net }) => ({
      player: id,
      place,
      name: nameOf(state, id),
      figure: number(points, 1),
      amount: staked(state) ? amountText(state, net) : undefined,
      crown: place === 1 && !level,
    })),
    notes: [
      teamsLine(state) && gamesLine(state),
      pool && fill(prize, { amount: money(pool.amount, stakes), first: money(pool.first, stakes) }),
      kittyLine(state, state.tonight?.net, state.pool),
    ],
  });
}

/**
 * The chalkboard beside the night's podium.
 * @param {{state: State}} props
 */
export function NightBoard({ state }) {
  const rows = new Map(nightTable(state).map((row) => [row.id, row]));
  const places = state.night?.places ?? {};
  const lines = state.players
    .filter(({ id }) => id in places)
    .map((player) => ({ player, place: places[player.id], crown: places[player.id] === 1, note: "" }))
    .sort((a, b) => a.place - b.place);
  /** @type {import("./lines.js").Column[]} */
  const columns = [
    {
      kind: "points",
      title: gettext("Points"),
      cell: ({ player }) => number(rows.get(player.id)?.points ?? 0, 1),
    },
    {
      kind: "tonight",
      title: gettext("Tonight"),
      cell: ({ player }) => amountText(state, rows.get(player.id)?.net),
    },
  ];
  return h(Board, {
    title: gettext("The night’s result"),
    lines,
    columns: columns.slice(0, staked(state) ? 2 : 1),
    notes: [kittyLine(state, state.tonight?.net, state.pool)],
  });
}
