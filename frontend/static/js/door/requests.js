/** Prompts for a host: a phone that asks to recover a seat, or a big screen that asks to be paired. */

import { button } from "../lib/controls.js";
import { sign } from "../lib/elements.js";
import { fill, gettext, list, ngettext } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { useRead } from "../lib/use-read.js";

/**
 * @import {CommandName, Fields, State} from "../lib/types.js"
 * @typedef {State["door"]["asks"]} Asks
 * @typedef {object} Desk
 * @property {State} state
 * @property {{you: string[], present: string[] | null}} view
 * @property {<Name extends CommandName>(type: Name, fields: Fields<Name>) => unknown} act
 */

/** @type {(desk: Pick<Desk, "state" | "view">) => Asks} The seat requests that this phone can answer. */
export const seatRequests = ({ state: { door }, view }) =>
  view.you.includes(door.owner ?? "") ? door.asks.filter((ask) => !ask.approved) : [];

/** @type {(desk: Pick<Desk, "state" | "view">) => string | undefined} */
const hostHere = ({ state: { door }, view }) =>
  [door.owner ?? "", ...(door.cohosts ?? [])].find((id) => view.you.includes(id));

/**
 * One question at a time, seats first.
 * @param {{table: Desk}} props
 */
export function Requests({ table }) {
  const waiting = seatRequests(table);
  if (waiting.length) return h(SeatRequest, { key: waiting[0].number, table, waiting });
  const screen = hostHere(table) && table.state.door.screens.find(({ approved }) => !approved);
  return screen ? h(ScreenRequest, { key: `screen ${screen.number}`, table, screen: screen.number }) : null;
}

/** @type {(state: State, player: string) => string} */
const nameOf = (state, player) => state.players.find(({ id }) => id === player)?.name ?? "";

/** @param {{table: Desk, waiting: Asks}} props */
function SeatRequest({ table, waiting }) {
  const { state, view, act } = table;
  const [{ number, player }, ...others] = waiting;
  const read = useRead(number);
  const answer = (/** @type {boolean} */ approve) =>
    read ? () => act("answer_ask", { ask: number, approve, by: state.door.owner }) : null;
  const words = view.present?.includes(player)
    ? gettext(
        "A phone asks for the seat of %(name)s, who is already here on another. It shows the number %(number)s.",
      )
    : gettext("A phone asks for the seat of %(name)s. It shows the number %(number)s.");
  const count = others.length;
  const more = fill(ngettext("%(count)s more is waiting.", "%(count)s more are waiting.", count), { count });
  return [
    sign(
      "asking",
      [fill(words, { number, name: nameOf(state, player) }), count > 0 && ` ${more}`],
      button(gettext("Let in"), answer(true), "primary"),
      button(gettext("No"), answer(false), "quiet"),
    ),
    h(AllAtOnce, { key: "all", table, waiting }),
  ];
}

/**
 * Approves many seat requests in one tap, as is needed when the server's address changes. A seat that two
 * phones ask for, or whose player is connected, is left for the owner to judge separately.
 * @param {{table: Desk, waiting: Asks}} props
 */
function AllAtOnce({ table: { state, view, act }, waiting }) {
  const contested = (/** @type {string} */ seat) =>
    view.present?.includes(seat) || state.door.asks.filter(({ player }) => player === seat).length > 1;
  const plain = waiting.filter(({ player }) => !contested(player));
  const read = useRead(plain.map(({ number }) => number).join());
  if (plain.length < 2) return null;
  const names = plain.map(({ number, player }) =>
    fill(gettext("%(name)s (number %(number)s)"), { name: nameOf(state, player), number }),
  );
  function letIn() {
    for (const { number } of plain) act("answer_ask", { ask: number, approve: true, by: state.door.owner });
  }
  return sign("asking all", list(names), button(gettext("Let all in"), read ? letIn : null));
}

/** @param {{table: Desk, screen: number}} props */
function ScreenRequest({ table, screen }) {
  const read = useRead(screen);
  const answer = (/** @type {boolean} */ approve) =>
    read ? () => table.act("answer_screen", { screen, approve, by: hostHere(table) }) : null;
  return sign(
    "asking screen",
    fill(gettext("A big screen shows the number %(number)s. Is it yours?"), { number: screen }),
    button(gettext("Yes, it is ours"), answer(true), "primary"),
    button(gettext("No"), answer(false), "quiet"),
  );
}
