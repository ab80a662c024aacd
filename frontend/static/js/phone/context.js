/** What every part of the phone's page is handed, and the questions that they all ask of it. */

/**
 * @import {State} from "../lib/types.js"
 * @typedef {"menu" | "host" | "settings" | "key" | "me" | "invite" | "rules" | "guest" | "computer" | "absent"
 *   | "finish" | "nudge" | Question} SheetName
 *
 * @typedef {object} Question A command that is sent only once its effect has been seen.
 * @property {string} title
 * @property {string} label Of the button that goes ahead.
 * @property {import("../lib/types.js").Frame} command
 * @property {string} [note] Without one, a command that turns out to be harmless is sent at once.
 *
 * @typedef {object} Table
 * @property {import("../table/store.js").TableStore} store
 * @property {import("../table/store.js").View} view
 * @property {State} state
 * @property {import("../lib/types.js").Player[]} mine The players on this phone.
 * @property {boolean} hosting
 * @property {string | null} site The address by which other phones reach this server.
 * @property {(type: string, fields?: Record<string, unknown>) => Promise<import("../lib/types.js").Frame | null>} act
 *   Sends a command. A refusal is shown to the player, and gives null.
 * @property {(sitOut?: string[]) => Promise<unknown>} start
 * @property {(sheet: SheetName | null) => void} open
 */

/** @type {(state: State, page?: string) => string} */
export const address = (state, page = "") => `/t/${state.code}${page && `/${page}`}`;

/** @param {State} state */
export const inPlay = (state) => state.game !== null && !state.game.over;

/** @param {State} state */
export const seated = ({ players }) => players.filter(({ status }) => status === "seated");
