import { gettext } from "../lib/i18n.js";
import { h, render, useState } from "../lib/preact.js";
import { stylesheetsLoaded } from "../lib/stylesheet.js";
import { Check, TextField } from "../settings/fields.js";
import { SettingsForm } from "../settings/form.js";
import { openTable, rememberedName } from "./open.js";

/** @param {{settings: import("../lib/types.js").Settings, password: boolean}} start */
function HostForm(start) {
  const [name, setName] = useState(rememberedName);
  const [seated, setSeated] = useState(true);
  const [password, setPassword] = useState("");
  return h(
    SettingsForm,
    {
      settings: start.settings,
      label: gettext("Open the table"),
      onSubmit: (settings, commands) =>
        openTable({ name, settings, seated, ...(start.password && { password }) }, commands),
    },
    h(
      "div",
      null,
      h(TextField, { label: gettext("Your name"), value: name, onChange: setName }),
      h(Check, { label: gettext("I am playing too"), value: seated, onChange: setSeated }),
      start.password &&
        h(TextField, {
          label: gettext("Password for hosting"),
          type: "password",
          autocomplete: "current-password",
          value: password,
          onChange: setPassword,
          note: gettext("Whoever runs this server can tell you it. Guests need none."),
        }),
    ),
  );
}

const start = JSON.parse(document.getElementById("start")?.textContent ?? "");
const root = /** @type {HTMLElement} */ (document.getElementById("host-form"));
stylesheetsLoaded().then(() => render(h(HostForm, start), root));
