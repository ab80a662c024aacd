/** The personal link's page: made on one phone, and taken on the other. */

import { PersonalLink } from "../host/pass.js";
import { api } from "../lib/api.js";
import { gettext } from "../lib/i18n.js";
import { h, render } from "../lib/preact.js";
import { stylesheetsLoaded } from "../lib/stylesheet.js";
import { button, Notice, useAction } from "../settings/fields.js";

const root = /** @type {HTMLElement} */ (document.getElementById("me"));
const link = new URLSearchParams(location.hash.slice(1)).get("link");
addEventListener("hashchange", () => location.reload());

function Make() {
  const action = useAction();
  return h(
    "div",
    { class: "card stack" },
    h("p", null, gettext("One link brings all of this phone’s tables to another phone or browser.")),
    h(PersonalLink, { action, label: gettext("Make my link"), look: "primary big" }),
    h(Notice, { action }),
  );
}

function Take() {
  const action = useAction();
  // The link stays in the address until now, so that a chat app can hand it to the usual browser.
  const take = (/** @type {boolean} */ keep) => () =>
    action.run(() =>
      action
        .once(api)("/me/tables", { link, keep })
        .then(() => location.replace("/")),
    );
  return h(
    "div",
    { class: "card stack" },
    h("h2", null, gettext("Bring your tables to this phone?")),
    h("p", null, gettext("Your seats, balances and records all come with them.")),
    button(gettext("Use both phones"), take(true), "primary big"),
    button(gettext("Use only this phone"), take(false), "big"),
    h(
      "p",
      { class: "note" },
      gettext("With “Use only this phone”, your other phones lose their places at these tables."),
    ),
    h(Notice, { action }),
  );
}

/** @type {HTMLElement} */ (document.getElementById("ways-back")).hidden = link !== null;
if (link || "known" in root.dataset)
  stylesheetsLoaded().then(() => render(h(link ? Take : Make, null), root));
