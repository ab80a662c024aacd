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
  // At zero the turn may go on, because the server gives a disconnected phone a grace period.
  return seconds ? fill(gettext("%(seconds)s s"), { seconds }) : gettext("Grace period");
}

/**
 * A hook that gives the whole seconds until `moment`, and redraws its component each second.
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
