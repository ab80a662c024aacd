import { gettext } from "../lib/i18n.js";
import { h, render, useState } from "../lib/preact.js";
import { stylesheetsLoaded } from "../lib/stylesheet.js";
import { Check, TextField } from "../settings/fields.js";
import { SettingsForm } from "../settings/form.js";
import { openTable, rememberedName } from "./open.js";

/** @param {{settings: import("../lib/types.js").Settings, seated: boolean}} start */
function HostForm(start) {
  const [name, setName] = useState(rememberedName);
  const [seated, setSeated] = useState(start.seated);
  return h(
    SettingsForm,
    {
      settings: start.settings,
      label: gettext("Open the table"),
      onSubmit: (settings) => openTable({ name, settings, seated }),
    },
    h(TextField, { label: gettext("Your name"), value: name, onChange: setName }),
    h(Check, { label: gettext("I am playing too"), value: seated, onChange: setSeated }),
  );
}

const start = JSON.parse(document.getElementById("start")?.textContent ?? "");
const root = /** @type {HTMLElement} */ (document.getElementById("host-form"));
stylesheetsLoaded().then(() => render(h(HostForm, start), root));
