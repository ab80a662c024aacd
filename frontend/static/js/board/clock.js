import { DATES, fill, gettext } from "../lib/i18n.js";
import { h, useEffect, useState } from "../lib/preact.js";

export const URGENT_S = 10;
const HOUR_S = 3600;

/** @type {(ms: number, options?: Intl.DateTimeFormatOptions) => string} */
export const dateOf = (ms, options) =>
  new Date(ms).toLocaleString(DATES, {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
    ...options,
  });

/** @type {(seconds: number, deadline: number) => string} */
function timeLeft(seconds, deadline) {
  if (seconds > HOUR_S) return fill(gettext("By %(date)s"), { date: dateOf(deadline) });
  if (seconds > 120) return fill(gettext("%(minutes)s min"), { minutes: Math.ceil(seconds / 60) });
  // The server waits a while longer for a phone that may only have dropped.
  return seconds ? fill(gettext("%(seconds)s s"), { seconds }) : gettext("Grace period");
}

/**
 * The whole seconds left, which redraws its component as they pass.
 * @type {(moment: number, now: () => number) => number} Both in the server's ms.
 */
export function useSecondsUntil(moment, now) {
  const count = () => Math.max(0, Math.ceil((moment - now()) / 1000));
  const [, redraw] = useState(count);
  useEffect(() => {
    const ticking = setInterval(() => redraw(count()), 200);
    return () => clearInterval(ticking);
  }, [moment]);
  return count();
}

/**
 * How long a turn has left.
 * @param {{deadline: number, now: () => number}} props Both in the server's ms.
 */
export function Clock({ deadline, now }) {
  const seconds = useSecondsUntil(deadline, now);
  const look = seconds > HOUR_S ? "clock date" : seconds <= URGENT_S ? "clock urgent" : "clock";
  return h("span", { class: look, role: "timer" }, timeLeft(seconds, deadline));
}
