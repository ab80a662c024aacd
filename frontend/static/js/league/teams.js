/** The owner's forms for teams: those that people may pick from, and each person's own. */

import { useCommand } from "../book/command.js";
import { button, submitting } from "../lib/controls.js";
import { gettext } from "../lib/i18n.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { TextField } from "../settings/fields.js";

/** @import {Book} from "../book/main.js" */

/** @param {{book: Book, names: string[], open: boolean}} props */
export function Offer({ book, names, open }) {
  const { run, busy, error } = useCommand(book);
  const [typed, setTyped] = useState([...names, "", ""].slice(0, Math.max(names.length, 2)));
  /** @type {(picking: boolean, offered: string[], done: string) => unknown} */
  const offer = (picking, offered, done) =>
    busy || run({ type: "offer_teams", names: offered, open: picking, by: book.owner }, done);
  const named = typed.filter((name) => name.trim());
  const fields = typed.map((value, place) =>
    h(TextField, {
      label: `${gettext("Team")} ${place + 1}`,
      value,
      onChange: (name) => setTyped(typed.map((each, at) => (at === place ? name : each))),
    }),
  );
  return h(
    "form",
    {
      class: "stack",
      onSubmit: submitting(() => offer(true, named, gettext("People can pick a team now."))),
    },
    fields,
    h("p", { class: "error", role: "alert" }, error),
    h(
      "p",
      { class: "row" },
      h("button", { class: "button primary" }, open ? gettext("Save") : gettext("Let people pick")),
      button(gettext("Add a team"), () => setTyped([...typed, ""])),
      open && button(gettext("Stop the picking"), () => offer(false, names, gettext("Saved."))),
    ),
  );
}

/** @param {{book: Book, player: string, name: string, team: string}} props */
export function Member({ book, player, name, team }) {
  const { run, error } = useCommand(book);
  const [value, setValue] = useState(team);
  useEffect(() => setValue(team), [team]);
  /** @param {{currentTarget: HTMLInputElement}} event */
  const save = ({ currentTarget }) =>
    run(
      { type: "set_team", player, team: currentTarget.value.trim() || null, by: book.owner },
      gettext("Saved."),
    );
  const input = h("input", {
    value,
    list: "team-names",
    autocomplete: "off",
    placeholder: gettext("No team"),
    onInput: (event) => setValue(event.currentTarget.value),
    onChange: save,
  });
  return [
    h("label", { class: "beside" }, h("bdi", null, name), input),
    h("p", { class: "error", role: "alert" }, error),
  ];
}
