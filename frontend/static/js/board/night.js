/** The phases, sentences and tables of a planned night, shared by the phone and the big screen. */

import { DATES, fill, gettext, ngettext } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { someNames } from "../table/story.js";
import { dateOf, useSecondsUntil } from "./clock.js";

/**
 * @import {State} from "../lib/types.js"
 * @typedef {"planned" | "gathering" | "playing" | "last" | "break" | "short" | "held" | "over"} Phase
 * `gathering`: the start time has passed, but too few are in. `last`: no game will follow. `short`: a game is
 * due, and fewer than two are in. `held`: paused in a break.
 */

const HALF_DAY_MS = 12 * 3600 * 1000;

/** @type {(state: State, now: number) => Phase | null} */
export function nightPhase({ night, game, door, players }, now) {
  if (!night) return null;
  if (night.over) return "over";
  if (!night.begun) return now < night.starts_at ? "planned" : "gathering";
  if (game && !game.over) return night.closing || now >= night.ends_at ? "last" : "playing";
  if (door.paused) return "held";
  if (night.next_game_at === null) return "last";
  const enough = players.filter(({ status }) => status === "seated").length > 1;
  return enough || now < night.next_game_at ? "break" : "short";
}

/** @type {(at: number, now: number) => boolean} */
const isNear = (at, now) => Math.abs(at - now) <= HALF_DAY_MS;

/**
 * A time on the reader's clock, with its day unless it is near.
 * @type {(at: number, now: number) => string}
 */
export const timeOf = (at, now) =>
  isNear(at, now) ? new Date(at).toLocaleTimeString(DATES, { timeStyle: "short" }) : dateOf(at);

/**
 * A sentence in two forms, since a time and a date take different prepositions.
 * @type {(near: string, far: string) => (at: number, now: number) => string}
 */
const timedLine = (near, far) => (at, now) =>
  isNear(at, now) ? fill(near, { time: timeOf(at, now) }) : fill(far, { date: dateOf(at) });

const startLine = timedLine(
  gettext("The night starts at %(time)s."),
  gettext("The night starts on %(date)s."),
);
export const lastOrdersLine = timedLine(
  gettext("Last orders at %(time)s."),
  gettext("Last orders on %(date)s."),
);
export const nextNightLine = timedLine(
  gettext("The next night starts at %(time)s."),
  gettext("The next night starts on %(date)s."),
);

/**
 * Those in first place once the night is over.
 * @param {State} state
 */
export const champions = ({ night }) =>
  Object.entries(night?.over ? (night.places ?? {}) : {}).flatMap(([id, place]) => (place === 1 ? id : []));

/** @param {State} state */
export function championLine(state) {
  const best = champions(state);
  if (!best.length) return gettext("The night is over.");
  const line = ngettext(
    "%(names)s is champion of the night!",
    "%(names)s are champions of the night!",
    best.length,
  );
  return fill(line, { names: someNames(state, best) });
}

/**
 * Where the night stands, in a sentence.
 * @type {(state: State, now: number) => string}
 */
export function nightLine(state, now) {
  const { night } = state;
  if (!night) return "";
  switch (nightPhase(state, now)) {
    case "planned":
      return startLine(night.starts_at, now);
    case "gathering":
      return gettext("The night begins once a host or two regulars are here.");
    case "playing":
      return lastOrdersLine(night.ends_at, now);
    case "last":
      return gettext("Last orders: no more games will start.");
    case "break":
      return fill(gettext("Next game at %(time)s."), { time: timeOf(night.next_game_at ?? now, now) });
    case "short":
      return gettext("The next game starts once two are in.");
    case "held":
      return gettext("The next game waits for the pause to end.");
    default:
      return championLine(state);
  }
}

/**
 * The moment at which `nightPhase` next changes with no word from the server, if there is one.
 * @param {State} state
 */
export function nextMoment({ night }) {
  if (!night || night.over) return null;
  return night.begun ? (night.next_game_at ?? night.ends_at) : night.starts_at;
}

/**
 * Minutes and seconds, such as 1:05.
 * @param {{until: number, now: () => number}} props Both in the server's ms.
 */
export function Countdown({ until, now }) {
  const seconds = useSecondsUntil(until, now);
  const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return h("span", { class: "countdown", role: "timer", dir: "ltr" }, text);
}

/**
 * The evening's table so far, best first.
 * @type {(state: State) => {id: string, place: number, points: number, net: number}[]}
 */
export const nightTable = ({ tonight }) =>
  Object.entries(tonight?.places ?? {})
    .map(([id, place]) => ({ id, place, points: tonight?.points[id] ?? 0, net: tonight?.net[id] ?? 0 }))
    .sort((a, b) => a.place - b.place);

/**
 * The teams' points for the evening, best first.
 * @type {(state: State) => {name: string, points: number}[]}
 */
export const teamScores = ({ tonight }) =>
  Object.entries(tonight?.teams ?? {})
    .map(([name, points]) => ({ name, points }))
    .sort((a, b) => b.points - a.points);
