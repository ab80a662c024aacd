/** What every part of the phone's page is handed, and the questions that they all ask of it. */

/**
 * @typedef {import("../lib/types.js").State} State
 * @typedef {"menu" | "host" | "settings" | "me" | "invite" | "rules" | "guest" | "computer" | "absent"} SheetName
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
