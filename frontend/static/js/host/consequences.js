/** What a command would do, in words, from the ack that it gets when sent with `preview: true`. */

import { fill, gettext, list, ngettext } from "../lib/i18n.js";
import { money } from "../lib/money.js";
import { nameOf } from "../table/story.js";

const MOST_BALANCES = 6;

/**
 * Empty if it forfeits nothing, ends nothing and moves no money.
 * @param {import("../lib/types.js").State} state
 * @param {import("../lib/types.js").Ack} ack
 * @returns {string[]}
 */
export function consequences(state, ack) {
  const preview = /** @type {import("../../../schemas").Preview} */ (ack.preview);
  /** @type {(ids: string[], sentence: (count: number) => string) => string | false} */
  const about = (ids, sentence) =>
    ids.length > 0 && fill(sentence(ids.length), { names: list(ids.map((id) => nameOf(state, id))) });
  const changes = Object.entries(preview.changes).map(([id, change]) =>
    fill(change > 0 ? gettext("%(name)s gets %(amount)s.") : gettext("%(name)s gives up %(amount)s."), {
      name: nameOf(state, id),
      amount: money(Math.abs(change), state.settings.stakes),
    }),
  );
  const count = changes.length - MOST_BALANCES;
  const lines = [
    about(preview.forfeits, (n) =>
      ngettext(
        "%(names)s forfeits this round, and scores the box as it stands.",
        "%(names)s forfeit this round, and score the box as it stands.",
        n,
      ),
    ),
    about(preview.drop_out, (n) =>
      ngettext("%(names)s drops out of this game.", "%(names)s drop out of this game.", n),
    ),
    about(preview.covered, (n) =>
      ngettext(
        "The computer plays for %(names)s until this game ends, so their stake stays in.",
        "The computer plays for %(names)s until this game ends, so their stakes stay in.",
        n,
      ),
    ),
    preview.owner !== null &&
      preview.owner !== state.door.owner &&
      about([preview.owner], () => gettext("%(names)s will own the table.")),
    !preview.ends_game &&
      about(preview.round_winners, (n) =>
        ngettext("%(names)s wins the round.", "%(names)s share the round.", n),
      ),
    about(preview.tie_break, () => gettext("A tie-break follows, between %(names)s.")),
    preview.ends_game && gettext("This ends the game."),
    about(preview.winners, (n) => ngettext("%(names)s wins it.", "%(names)s draw it.", n)),
    ...changes.slice(0, MOST_BALANCES),
    count > 0 &&
      fill(ngettext("%(count)s more balance changes.", "%(count)s more balances change.", count), { count }),
  ];
  return lines.filter((line) => line !== false);
}
