import { fill, gettext } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { Notice, submitting, TextField, useAction } from "../settings/fields.js";

/**
 * Seats people who have no phone. The field keeps its focus, so a list of names goes in quickly.
 * @param {{send: import("../lib/types.js").Send}} props
 */
export function AddPlayer({ send }) {
  const [name, setName] = useState("");
  const action = useAction();
  async function add() {
    await action.once(send)("add_player", { name });
    setName((typed) => (typed === name ? "" : typed));
  }
  return h(
    "form",
    { onSubmit: submitting(() => action.run(add, fill(gettext("%(name)s is at the table."), { name }))) },
    h(
      "div",
      { class: "inline-form" },
      h(TextField, { label: gettext("A player with no phone"), value: name, onChange: setName }),
      h("button", { type: "submit", class: "button" }, gettext("Add player")),
    ),
    h(Notice, { action }),
  );
}
