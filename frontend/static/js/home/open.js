/** Leaving the front door for a table. */

import { api } from "../lib/api.js";
import { gettext } from "../lib/i18n.js";
import { recall, remember } from "../lib/storage.js";
import { withId } from "./attempt.js";

export const rememberedName = () => String(recall("name") ?? "");

/** @param {{name: string, settings?: object, seated?: boolean, password?: string}} table */
export const openTable = (table) => goTo("/tables", table, "");

/** @param {{name: string, level?: string, goal?: string}} game */
export const playAlone = (game) => goTo("/solo", game, "#start");

/**
 * Have the next table's page sit this name in. It is not in the address, where a link could put it.
 * @param {string} name
 */
export function joinAs(name) {
  remember("joining", name.trim() ? { name: name.trim(), at: Date.now() } : null);
}

/** @type {(route: string, body: {name: string}, wish: string) => Promise<void>} */
async function goTo(route, body, wish) {
  if (!body.name.trim()) throw new Error(gettext("Type your name first."));
  const { code } = await withId(body, (sent) => api(route, sent));
  remember("name", body.name.trim());
  location.assign(`/t/${code}${wish}`);
  // Until the page has gone, another tap would open another table. Back can bring this page to life again.
  await new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
}
