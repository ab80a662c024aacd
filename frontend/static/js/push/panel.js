/** The menu's sheet for notifications: what they are for, the switch, or why there can be none. */

import { bullets, paragraph } from "../lib/elements.js";
import { gettext } from "../lib/i18n.js";
import { h, useEffect } from "../lib/preact.js";
import { Sheet } from "../lib/sheet.js";
import { remember } from "../lib/storage.js";
import { button, Notice, useAction } from "../settings/fields.js";
import { isOn, markSeen, obstacle, turnOff, turnOn, useStanding } from "./subscription.js";

/** @param {{table: import("../phone/context.js").Table, onClose: () => void}} props */
export function PushPanel({ table: { state, view }, onClose }) {
  const { code, door } = state;
  const standing = useStanding();
  const action = useAction();
  useEffect(() => {
    action.run(() => markSeen(code));
  }, [code]);

  function control() {
    if (standing?.key === null) return paragraph(gettext("This server sends no notifications."), "chalk");
    const problem = obstacle();
    if (problem) return paragraph(problem, "chalk");
    if (!standing) return null;
    const { key } = standing;
    if (!isOn(standing))
      return button(
        gettext("Turn notifications on"),
        () => action.run(() => turnOn(code, key)),
        "primary big",
      );
    const off = () => {
      remember(`no-push.${code}`, true);
      action.run(() => turnOff(code));
    };
    return [
      paragraph(gettext("Notifications are on for this table."), "good"),
      button(gettext("Turn notifications off"), off),
    ];
  }
  const occasions = [
    gettext("It is your turn in a slow game, and again before your time runs out."),
    gettext("A planned night is about to start."),
  ];
  if (door.owner !== null && view.you.includes(door.owner))
    occasions.push(gettext("Someone asks for their seat."));
  return h(
    Sheet,
    { title: gettext("Notifications"), onClose },
    paragraph(gettext("While you are not looking at this table, this phone can tell you when:")),
    bullets("", occasions),
    control(),
    h(Notice, { action }),
  );
}
