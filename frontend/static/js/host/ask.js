/** "That's me": asking the owner for one's own seat, from a phone that the table does not know. */

import { api } from "../lib/api.js";
import { fill, gettext, language } from "../lib/i18n.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { recall, remember } from "../lib/storage.js";
import { loadStylesheet } from "../lib/stylesheet.js";
import { button, inlineForm, Notice, SelectField, useAction } from "../settings/fields.js";

/**
 * @import {Table} from "../phone/context.js"
 * @typedef {{number: number, ticket: string, name: string}} Ticket
 * @typedef {ReturnType<typeof useAction>} Action
 */

loadStylesheet("host");

/** @param {{table: Table, name: string, onBack: () => void}} props An empty name is chosen from a list. */
export function ThatsMe({ table, name, onBack }) {
  const { code } = table.state;
  const [ticket, setTicket] = useState(/** @type {Ticket | null} */ (recall(`ask.${code}`)));
  const action = useAction();
  /** @param {Ticket | null} next */
  function keep(next) {
    remember(`ask.${code}`, next);
    setTicket(next);
  }
  const ask = (/** @type {string} */ asked) =>
    action.run(async () => keep(await action.once(api)(`/tables/${code}/asks`, { name: asked })));
  useEffect(() => {
    if (name && !ticket) ask(name);
  }, []);
  function back() {
    // If this fails, the request lapses when it is answered or pushed out by later ones.
    if (ticket) api(`/tables/${code}/asks/withdrawals`, { ticket: ticket.ticket }).catch(() => {});
    keep(null);
    onBack();
  }
  return h(
    "section",
    { class: "card stack thats-me" },
    h("h2", null, gettext("Back to your seat")),
    ticket ? h(Waiting, { table, ticket, action }) : h(Choose, { table, ask }),
    h(Notice, { action }),
    !ticket && h("a", { class: "button", href: `/recover?code=${code}` }, gettext("I own this table")),
    button(gettext("Back"), back, "quiet"),
  );
}

/** @param {{table: Table, ask: (name: string) => void}} props */
function Choose({ table: { state }, ask }) {
  const names = state.players
    .filter(
      ({ id, level, status }) => !level && id !== state.door.owner && !["removed", "kitty"].includes(status),
    )
    .map((player) => player.name)
    .sort(new Intl.Collator(language).compare);
  const [name, setName] = useState("");
  if (!names.length) return null;
  const options = [["", gettext("Choose")], ...names.map((each) => [each, each])];
  const field = h(SelectField, { label: gettext("Your name here"), value: name, options, onChange: setName });
  return inlineForm(field, gettext("That’s me"), () => ask(name), "primary");
}

/** @param {{table: Table, ticket: Ticket, action: Action}} props */
function Waiting({ table: { state, view, store }, ticket, action }) {
  const { code, door, players } = state;
  const asked = door.asks.find(({ number }) => number === ticket.number);
  const enter = () =>
    action.run(async () => {
      try {
        await action.once(api)(`/tables/${code}/asks/claims`, { ticket: ticket.ticket });
        remember("name", ticket.name);
        remember(`ask.${code}`, null);
      } finally {
        // Refresh after a failure too: the seat may have been given, and only the response lost.
        store.connection.refresh();
      }
    });
  const [approved, setApproved] = useState(false);
  useEffect(() => {
    if (!asked?.approved) return;
    setApproved(true);
    enter();
  }, [asked?.approved]);

  const nameOf = (/** @type {unknown} */ wanted) => players.find(({ id }) => id === wanted)?.name;
  const names = { owner: nameOf(door.owner) ?? "", name: nameOf(asked?.player) ?? ticket.name };
  if (approved || asked?.approved)
    return action.refused ? button(gettext("Try again"), enter) : h("p", null, gettext("You are in."));
  // The screen may be a little behind the server, and not show the request yet.
  if (!asked && door.asks_made >= ticket.number)
    return h("p", { role: "alert" }, fill(gettext("%(owner)s did not let this phone in."), names));
  const away = view.present && door.owner && !view.present.includes(door.owner);
  return h(
    "div",
    { class: "stack", role: "status" },
    h(
      "p",
      null,
      fill(gettext("%(owner)s has been asked to let you in as %(name)s. Show them this number."), names),
    ),
    h("p", { class: "ask-number chalk" }, ticket.number),
    away &&
      h(
        "p",
        { class: "note" },
        fill(gettext("%(owner)s is away. You can close this and come back later."), names),
      ),
  );
}
