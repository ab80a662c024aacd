/** Leaving the home page for a table. */

import { api, randomHex } from "../lib/api.js";
import { gettext } from "../lib/i18n.js";
import { recall, remember } from "../lib/storage.js";
import { withId } from "./attempt.js";

export const rememberedName = () => String(recall("name") ?? "");

/**
 * @param {{name: string, settings?: object, seated?: boolean, password?: string}} table
 * @param {object[]} [commands] Sent to the new table before going to it, such as the plan of its night.
 */
export async function openTable(table, commands) {
  if (!table.name.trim()) throw new Error(gettext("Type your name first."));
  await goTo("/tables", table, "", commands);
}

/**
 * With no name, the player keeps the one that they had, or the server gives them one.
 * @type {(name: string, game: {level?: string, goal?: string}) => Promise<void>}
 */
export const playAlone = (name, game) => goTo("/solo", { ...game, name: name.trim() || undefined }, "#start");

/**
 * Has the next table page join under this name. It is not passed in the URL, where any link could set it.
 * @param {string} name
 */
export function joinAs(name) {
  remember("joining", name.trim() ? { name: name.trim(), at: Date.now() } : null);
}

/** @type {(route: string, body: {name?: string}, wish: string, commands?: object[]) => Promise<void>} */
async function goTo(route, body, wish, commands = []) {
  const { code } = await withId(body, async (sent) => {
    const opened = await api(route, sent);
    // If a command is refused the attempt keeps its id, so trying again opens no second table.
    for (const command of commands)
      await api(`/tables/${opened.code}/commands`, { ...command, id: randomHex(12) });
    return opened;
  });
  if (body.name) remember("name", body.name.trim());
  location.assign(`/t/${code}${wish}`);
  // Stay busy until the page unloads, or a second tap would open a second table. Back can revive the page.
  await new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
}
