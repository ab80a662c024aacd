/** The owner's recovery key. It is shown once, to be printed, saved or copied down. */

import { fill, gettext } from "../lib/i18n.js";
import { Fragment, h, render, useEffect, useState } from "../lib/preact.js";
import { button } from "../settings/fields.js";
import { Step } from "./parts.js";
import { site } from "./pass.js";

/** @import {Desk} from "./parts.js" */

/** @param {{desk: Desk, onBack: () => void}} props */
export function KeyStep({ desk: { state, send, run }, onBack }) {
  const [key, setKey] = useState("");
  if (key) return h(Made, { key, state, secret: key, onBack });
  const make = () => run(async () => setKey((await send("recovery_key")).key ?? ""));
  const why = gettext(
    "If you lose this phone, or the server gets a new address, a recovery key makes you the owner again on any phone.",
  );
  return h(
    Step,
    { title: gettext("Recovery key") },
    h("p", null, why),
    state.door.has_key && h("p", null, gettext("You have made one before. A new key ends the old one.")),
    button(state.door.has_key ? gettext("Make a new key") : gettext("Make my key"), make, "primary big"),
    button(gettext("Not now"), onBack, "quiet"),
  );
}

/** @param {{state: Desk["state"], secret: string, onBack: () => void}} props */
function Made({ state: { code, name }, secret, onBack }) {
  const title = fill(gettext("Shutbox recovery key for %(name)s"), { name: name ?? code });
  const table = fill(gettext("Table code: %(code)s"), { code });
  const use = fill(gettext("To use it, go to %(address)s, or to /recover on the server’s new address."), {
    address: `${site() || location.origin}/recover`,
  });
  const warning = gettext("Whoever has it owns the table, so keep it to yourself.");
  const shown = () => h("p", { class: "recovery-key", dir: "ltr", translate: false }, secret);
  useEffect(() => {
    const paper = document.body.appendChild(document.createElement("div"));
    paper.id = "key-paper";
    document.body.classList.add("with-key-paper");
    const words = [use, warning].map((line) => h("p", null, line));
    render(h(Fragment, null, h("h1", null, title), h("p", null, table), shown(), words), paper);
    return () => {
      paper.remove();
      document.body.classList.remove("with-key-paper");
    };
  }, []);
  const file = `data:text/plain;charset=utf-8,${encodeURIComponent([title, table, secret, use, warning].join("\r\n\r\n"))}`;
  return h(
    Step,
    { title: gettext("Your recovery key") },
    h("div", { class: "key-card" }, h("p", null, table), shown()),
    h("p", null, gettext("Keep it somewhere other than this phone. It is not shown again."), " ", warning),
    h(
      "div",
      { class: "pair" },
      button(gettext("Print"), () => print()),
      h("a", { class: "button", href: file, download: `shutbox-${code}-key.txt` }, gettext("Save")),
    ),
    h("p", { class: "note" }, use),
    button(gettext("I have kept it"), onBack, "primary"),
  );
}
