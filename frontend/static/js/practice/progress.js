/** What this phone has done in practice. It is kept here alone, so that practice needs no name. */

import { recall, remember } from "../lib/storage.js";

/**
 * @import {Move} from "../review/types.js"
 * @typedef {object} Progress
 * @property {string} day The latest on which a position was answered.
 * @property {Move[]} moves That day's answers, in order.
 * @property {string} finished The latest day on which all were answered.
 * @property {number} streak As of that day.
 * @property {number} longest
 */

const DAY_MS = 86_400_000;
const MOST_MASTERED = 200;

/** The phone's own date, so that a new day starts at its midnight. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** @type {(from: string, to: string) => number} */
export const daysBetween = (from, to) => (Date.parse(to) - Date.parse(from)) / DAY_MS;

/** The day to show: yesterday, if its positions were begun but not finished and it is still morning. */
export function dayInHand() {
  const kept = recall("practice");
  const unfinished = kept && kept.finished < kept.day && daysBetween(kept.day, today()) === 1;
  // After noon in the far west, yesterday is too long ago for the server to set.
  return unfinished && new Date().getHours() < 12 ? String(kept.day) : today();
}

/** @type {(day: string, known?: Progress) => Progress} */
export function progressOn(day, known) {
  /** @type {Progress} */
  const kept = { day, moves: [], finished: "", streak: 0, longest: 0, ...known, ...recall("practice") };
  const unbroken = daysBetween(kept.finished, day) <= 1;
  return { ...kept, day, moves: kept.day === day ? kept.moves : [], streak: unbroken ? kept.streak : 0 };
}

/**
 * The first answer stands, even if it was given in another tab.
 * @type {(known: Progress, index: number, move: Move, count: number) => Progress}
 */
export function answered(known, index, move, count) {
  const stored = progressOn(known.day, known);
  if (stored.moves.length > index) return stored;
  const progress = { ...stored, moves: [...known.moves, move] };
  // Someone who flies west can meet a day twice.
  if (progress.moves.length === count && progress.finished < progress.day) {
    progress.finished = progress.day;
    progress.streak += 1;
    progress.longest = Math.max(progress.longest, progress.streak);
  }
  remember("practice", progress);
  return progress;
}

/** @returns {string[]} The past mistakes that have since been answered rightly. */
export const mastered = () => recall("mastered") ?? [];

/** @param {string} name */
export const master = (name) => remember("mastered", [...mastered(), name].slice(-MOST_MASTERED));
