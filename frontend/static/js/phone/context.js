/** The `Table` object that the phone's components receive, and helpers that query it. */

/**
 * @import {Ack, CommandName, Fields, State} from "../lib/types.js"
 * @typedef {"menu" | "host" | "settings" | "key" | "me" | "invite" | "rules" | "guest" | "computer" | "absent"
 *   | "finish" | "nudge" | "push" | Question} SheetName
 *
 * @typedef {object} Question A command that is sent only once its effect has been seen.
 * @property {string} title
 * @property {string} label Of the button that goes ahead.
 * @property {import("../lib/types.js").Command} command
 * @property {string} [note] Without one, a command that turns out to be harmless is sent at once.
 *
 * @typedef {object} Table
 * @property {import("../table/store.js").TableStore} store
 * @property {import("../table/store.js").View} view
 * @property {State} state
 * @property {import("../lib/types.js").Player[]} mine The players on this phone.
 * @property {string | undefined} host The owner or co-host among them, for whom a host's commands are sent.
 * @property {boolean} hosting
 * @property {string | null} site The address by which other phones reach this server.
 * @property {<Name extends CommandName>(type: Name, fields?: Fields<Name>) => Promise<Ack | null>} act
 *   Sends a command. A refusal is shown to the player, and gives null.
 * @property {(fields?: {sit_out?: string[], by?: string}) => Promise<unknown>} start
 * @property {(sheet: SheetName | null) => void} open
 */

/** @type {(state: State, page?: string) => string} */
export const address = (state, page = "") => `/t/${state.code}${page && `/${page}`}`;

/** @param {State} state */
export const inPlay = (state) => state.game !== null && !state.game.over;

/** @param {State} state */
export const seated = ({ players }) => players.filter(({ status }) => status === "seated");

/** @type {(state: State, you: string[]) => string | undefined} */
export const hostAmong = ({ door }, you) =>
  [door.owner ?? "", ...door.cohosts].find((id) => you.includes(id));

/**
 * A seated player on this phone who may keep the game going, because no host is there.
 * @type {(table: Table, among?: (id: string) => boolean) => string | undefined}
 */
export const caretaker = ({ view, mine }, among = () => true) =>
  view.unattended ? mine.find(({ id, status }) => status === "seated" && among(id))?.id : undefined;
