/** A locked table's page. It shows nothing of the table, but a player on a new phone can still get back in. */

import { api } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { fill, gettext } from "../lib/i18n.js";
import { h, render, useEffect, useState } from "../lib/preact.js";
import { recall, remember } from "../lib/storage.js";
import { inlineForm, Notice, TextField, useAction } from "../settings/fields.js";
import { Connection } from "../table/connection.js";

/**
 * @typedef {{number: number, ticket: string, name: string}} Ticket
 * @typedef {ReturnType<typeof useAction>} Action
 */

const ASKING_MS = 2000;

const root = /** @type {HTMLElement} */ (document.getElementById("locked"));
const { code = "" } = root.dataset;
const pass = new URLSearchParams(location.hash.slice(1)).get("pass");

/** @type {(route: string, body: object) => Promise<any>} */
const post = (route, body) => api(`/tables/${code}/${route}`, body);

/** @type {(route: string, body: object) => Promise<void>} */
async function enter(route, body) {
  await post(route, body);
  remember(`ask.${code}`, null);
  history.replaceState(null, "", location.pathname);
  location.reload();
}

function WaysIn() {
  const action = useAction();
  return h(
    "section",
    { class: "card stack" },
    h(pass ? ByPass : ByAsking, { action }),
    h(Notice, { action }),
  );
}

/** @param {{action: Action}} props */
const ByPass = ({ action }) => [
  h("h2", null, gettext("Move a seat to this phone?")),
  h(
    "p",
    null,
    gettext("This link brings a player's seat and balance here. Their old phone will stop working."),
  ),
  button(
    gettext("Take the seat"),
    () => action.run(() => action.once(enter)("claims", { pass })),
    "primary big",
  ),
];

/** @param {{action: Action}} props */
function ByAsking({ action }) {
  const [ticket, setTicket] = useState(/** @type {Ticket | null} */ (recall(`ask.${code}`)));
  const [name, setName] = useState(recall("name") ?? "");
  /** @param {Ticket | null} next */
  function keep(next) {
    remember(`ask.${code}`, next);
    setTicket(next);
  }
  const ask = () => action.run(async () => keep(await action.once(post)("asks", { name })));
  const field = h(TextField, { label: gettext("Your name here"), value: name, onChange: setName });
  return [
    h("h2", null, gettext("Played here before?")),
    ticket
      ? h(Waiting, { ticket, action, onDone: () => keep(null) })
      : inlineForm(field, gettext("That’s me"), ask, "primary"),
  ];
}

/** @param {{ticket: Ticket, action: Action, onDone: () => void}} props */
function Waiting({ ticket: { ticket, number, name }, action, onDone }) {
  useEffect(() => {
    const timer = setInterval(async () => {
      const { answer } = await post("asks/answers", { ticket }).catch(() => ({ answer: "waiting" }));
      if (answer === "waiting") return;
      clearInterval(timer);
      // If the request was turned down, claiming it is refused with a message that explains why.
      await action.run(() => enter("asks/claims", { ticket }));
      onDone();
    }, ASKING_MS);
    return () => clearInterval(timer);
  }, [ticket]);
  const words = gettext("The owner has been asked to let you in as %(name)s. Show them this number.");
  return h(
    "div",
    { class: "stack", role: "status" },
    h("p", null, fill(words, { name })),
    h("p", { class: "ask-number chalk" }, number),
    button(
      gettext("Back"),
      () => action.run(() => post("asks/withdrawals", { ticket }).then(onDone)),
      "quiet",
    ),
  );
}

// The connection keeps trying, and gets through once the table is unlocked or this phone is restored.
new Connection(code, {
  chances: false,
  patches: true,
  onFrame() {},
  onStatus: (status) => status === "online" && location.reload(),
});
addEventListener("hashchange", () => location.reload());
render(h(WaysIn, null), root);
