/** Planning a night. Times are typed and shown on the host's own clock, whose zone a weekly night keeps. */

import { dateOf } from "../board/clock.js";
import { fill, gettext } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { duration } from "../rules/words.js";
import { bound, Check, SelectField, TextField } from "./fields.js";

/**
 * @typedef {object} Plan
 * @property {boolean} later
 * @property {string} start As a datetime-local field has it.
 * @property {string | null} end A time of day. Until one is typed, it follows the start.
 * @property {number} break_s
 * @property {boolean} weekly
 * @property {number | null} begunAt The start of a night that is under way, which can no longer move.
 */

const HOUR_S = 3600;
const HALF_HOUR_MS = 30 * 60_000;
const USUAL_LENGTH_MS = 6 * HALF_HOUR_MS;
const BREAKS_S = [15, 30, 60, 120, 180, 300, 600, 900];

/** @param {number} ms */
const localTime = (ms) => new Date(ms - new Date(ms).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

/** @param {number} ms */
const nextHalfHour = (ms) => Math.ceil(ms / HALF_HOUR_MS) * HALF_HOUR_MS;

/** @type {(settings: {real_dice: boolean, clock_s?: number | null}) => boolean} */
export const canBePlanned = ({ real_dice, clock_s }) => !real_dice && (clock_s ?? 0) < HOUR_S;

/** @type {(night?: import("../lib/types.js").State["night"]) => Plan} */
export function planOf(night) {
  const start = night && (night.over ? night.next_starts_at : night.starts_at);
  if (!night || !start) {
    const usual = { later: false, end: null, break_s: 120, weekly: false, begunAt: null };
    return { ...usual, start: localTime(nextHalfHour(Date.now())) };
  }
  const { break_s, weekly, ends_at, begun, over } = night;
  const end = localTime(ends_at).slice(-5);
  return {
    later: true,
    start: localTime(start),
    end,
    break_s,
    weekly,
    begunAt: begun && !over ? start : null,
  };
}

/**
 * Last orders are the first such time of day after the start, which may be past midnight.
 * @type {(plan: Plan) => {starts: number, ends: number}} Either is NaN while its field is unfinished.
 */
function timesOf({ later, start, end, begunAt }) {
  const starts = begunAt ?? (later ? new Date(start).getTime() : Date.now());
  if (end === null) return { starts, ends: nextHalfHour(starts + USUAL_LENGTH_MS) };
  const [hours, minutes] = end.split(":").map(Number);
  const ends = new Date(starts);
  ends.setHours(hours, minutes, 0, 0);
  if (ends.getTime() <= starts) ends.setDate(ends.getDate() + 1);
  return { starts, ends: ends.getTime() };
}

/** @type {(plan: Plan) => import("../lib/types.js").Command} */
export function planCommand(plan) {
  const { starts, ends } = timesOf(plan);
  if (Number.isNaN(ends)) throw new Error(gettext("Give the night a start, and a time for last orders."));
  if (ends <= Date.now()) throw new Error(gettext("Those last orders have already passed."));
  const { later, break_s, weekly } = plan;
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return {
    type: "plan_night",
    ...(later && !plan.begunAt && { starts_at: starts }),
    ends_at: ends,
    break_s,
    weekly,
    zone,
  };
}

/** @param {{plan: Plan, change: (part: Partial<Plan>) => void}} props */
export function PlanFields({ plan, change }) {
  const field = bound(plan, change);
  const { starts, ends } = timesOf(plan);
  const known = !Number.isNaN(ends);
  const breaks = [...new Set([...BREAKS_S, plan.break_s])].sort((a, b) => a - b);
  const line = plan.weekly
    ? gettext("From %(from)s until %(until)s, and at those times every week.")
    : gettext("From %(from)s until %(until)s.");
  return [
    !plan.begunAt && h(Check, field("later", gettext("Start later, not now"))),
    !plan.begunAt &&
      plan.later &&
      h(TextField, { ...field("start", gettext("Starts")), type: "datetime-local" }),
    h(
      "div",
      { class: "pair" },
      h(TextField, {
        ...field("end", gettext("Last orders")),
        type: "time",
        value: plan.end ?? (known ? localTime(ends).slice(-5) : ""),
      }),
      h(SelectField, {
        ...field("break_s", gettext("Each break")),
        options: breaks.map((seconds) => [seconds, duration(seconds)]),
      }),
    ),
    h(Check, field("weekly", gettext("Every week"))),
    known && h("p", { class: "note" }, fill(line, { from: dateOf(starts), until: dateOf(ends) })),
  ];
}
