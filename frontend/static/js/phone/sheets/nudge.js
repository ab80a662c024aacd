/** Shutbox cannot reach a phone that is not looking, so in a slow game a friend carries the word. */

import { dateOf } from "../../board/clock.js";
import { button, useShare } from "../../lib/controls.js";
import { fill, gettext, ngettext } from "../../lib/i18n.js";
import { h } from "../../lib/preact.js";
import { namesOf } from "../../table/story.js";
import { address } from "../context.js";
import { awaited } from "../notices.js";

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
    "%(names)s, it is your turn at Shut the Box. Play by %(date)s.",
    "%(names)s, it is your turn at Shut the Box. Play by %(date)s.",
    turns.length,
  );
  const names = namesOf(
    state,
    turns.map(({ player }) => player),
  );
  const text = `${fill(line, { names, date: dateOf(deadline) })}\n${site ?? location.origin}${address(state)}`;

  return [
    h("p", { class: "nudge chalk", ref: shown }, text),
    button("share" in navigator ? gettext("Share") : gettext("Copy"), () => share({ text }), "primary big"),
    h("p", { role: "status" }, news),
  ];
}
