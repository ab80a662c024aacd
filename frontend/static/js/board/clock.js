import { fill, gettext } from "../lib/i18n.js";
import { h, useEffect, useState } from "../lib/preact.js";

export const URGENT_S = 10;

/**
 * The seconds that the seat at the box has left.
 * @param {{deadline: number, now: () => number}} props Both in the server's ms.
 */
export function Clock({ deadline, now }) {
  const count = () => Math.max(0, Math.ceil((deadline - now()) / 1000));
  const [seconds, setSeconds] = useState(count);
  useEffect(() => {
    const ticking = setInterval(() => setSeconds(count()), 200);
    return () => clearInterval(ticking);
  }, [deadline]);
  return h(
    "span",
    { class: seconds <= URGENT_S ? "clock urgent" : "clock", role: "timer" },
    fill(gettext("%(seconds)s s"), { seconds }),
  );
}
