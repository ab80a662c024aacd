/** A reminder to paste into a chat, for someone whose turn it is in a slow game. */

import { dateOf } from "../../board/clock.js";
import { button, useShare } from "../../lib/controls.js";
import { FIGURES, fill, gettext, ngettext } from "../../lib/i18n.js";
import { h } from "../../lib/preact.js";
import { namesOf } from "../../table/story.js";
import { address } from "../context.js";
import { awaited } from "../notices.js";

/**
 * "in 23 hours", rounded down so that nobody is promised time that they do not have.
 * @param {number} ms
 */
function fromNow(ms) {
  const [words, minutes] = [new Intl.RelativeTimeFormat(FIGURES), Math.max(0, Math.floor(ms / 60_000))];
  return minutes < 120 ? words.format(minutes, "minute") : words.format(Math.floor(minutes / 60), "hour");
}

/** @param {{table: import("../context.js").Table}} props */
export function Nudge({ table }) {
  const { share, shown, news } = useShare(
    gettext("Copied. Paste it into your chat."),
    gettext("Copy the selected words."),
  );
  const { state, site } = table;
  const turns = awaited(table);
  const deadline = turns[0]?.deadline;
  if (!deadline) return h("p", null, gettext("Nobody needs a nudge now."));
  const line = ngettext(
    "%(names)s, it is your turn at Shut the Box. Your time runs out %(when)s (%(date)s).",
    "%(names)s, it is your turn at Shut the Box. Your time runs out %(when)s (%(date)s).",
    turns.length,
  );
  const names = namesOf(
    state,
    turns.map(({ player }) => player),
  );
  // Its reader may be in another time zone.
  const [when, date] = [fromNow(deadline - table.store.now()), dateOf(deadline, { timeZoneName: "short" })];
  const text = `${fill(line, { names, when, date })}\n${site ?? location.origin}${address(state)}`;

  return [
    h("p", { class: "nudge chalk", ref: shown }, text),
    button("share" in navigator ? gettext("Share") : gettext("Copy"), () => share({ text }), "primary big"),
    h("p", { role: "status" }, news),
  ];
}
