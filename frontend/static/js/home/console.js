/** The page behind the console's link. It goes straight home unless there are tables to ask about. */

import { api } from "../lib/api.js";
import { fill, gettext } from "../lib/i18n.js";
import { h, render, useState } from "../lib/preact.js";
import { stylesheetsLoaded } from "../lib/stylesheet.js";
import { button, Notice, useAction } from "../settings/fields.js";

/** @typedef {{code: string, name: string | null, owner: string}} OtherTable */

const root = /** @type {HTMLElement} */ (document.getElementById("console"));
const link = new URLSearchParams(location.hash.slice(1)).get("link") ?? "";
addEventListener("hashchange", () => location.reload());

/** @param {{others: OtherTable[]}} props */
function OtherTables({ others }) {
  const action = useAction();
  const [taken, setTaken] = useState(/** @type {string[]} */ ([]));
  /** @param {string} code */
  const take = (code) =>
    action.run(() => api("/console/tables", { code }).then(() => setTaken((codes) => [...codes, code])));
  const rows = others.map(({ code, name, owner }) =>
    h(
      "div",
      { key: code, class: "row" },
      h("strong", { class: "grow" }, h("bdi", null, name ?? code)),
      taken.includes(code)
        ? h("span", { class: "good" }, gettext("It is in your tables now."))
        : button(fill(gettext("I am %(name)s"), { name: owner }), () => take(code)),
    ),
  );
  return h(
    "div",
    { class: "card stack" },
    h("h2", null, gettext("Is one of these tables yours?")),
    h(
      "p",
      null,
      gettext("They were opened in other browsers. Say which you own, and this one gets your seat."),
    ),
    rows,
    h(Notice, { action }),
    h("a", { class: "button primary big", href: "/" }, gettext("Carry on")),
  );
}

/** @param {import("preact").ComponentChild} content */
const show = (content) => stylesheetsLoaded().then(() => render(content, root));

api("/console", { link }).then(
  ({ others }) => (others.length ? show(h(OtherTables, { others })) : location.replace("/")),
  ({ message }) => show(h("p", { class: "error", role: "alert" }, message)),
);
