/** "Mend a score": the owner reopens a real box's latest round, having seen what that takes back. */

import { button } from "../lib/controls.js";
import { gettext } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { CommandSheet } from "./command.js";
import { Reopening } from "./outcome.js";

/** @typedef {Omit<Parameters<typeof Reopening>[0], "preview">} Props */

/** @param {Props} props */
export default function MendAScore({ book, ...props }) {
  return button(gettext("Mend a score"), () => book.open(ReopenSheet, props));
}

/** @param {Props} props */
function ReopenSheet(props) {
  const { book } = props;
  return h(
    CommandSheet,
    {
      book,
      title: gettext("Reopen the latest round"),
      label: gettext("Reopen the round"),
      command: { type: "reopen_round", by: book.owner },
      next: `/t/${book.code}`,
      outcome: (preview) => h(Reopening, { ...props, preview }),
    },
    h(
      "p",
      null,
      gettext(
        "The round goes back to the table with its scores, for you to mend one and confirm it again. What it paid out is taken back, by entries that everyone can see.",
      ),
    ),
  );
}
