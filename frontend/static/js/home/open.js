import { api, randomHex } from "../lib/api.js";
import { gettext } from "../lib/i18n.js";
import { recall, remember } from "../lib/storage.js";

export const rememberedName = () => String(recall("name") ?? "");

/**
 * Open a table and go to it.
 * @param {{name: string, settings?: object, seated?: boolean}} table
 * @param {{level?: string, start?: boolean}} [options] A computer to seat, and whether to begin at once.
 */
export async function openTable(table, { level, start } = {}) {
  if (!table.name.trim()) throw new Error(gettext("Type your name first."));
  const { code } = await api("/tables", table);
  remember("name", table.name.trim());
  if (level) await api(`/tables/${code}/commands`, { type: "add_computer", id: randomHex(8), level });
  location.assign(`/t/${code}${start ? "#start" : ""}`);
  // Until the page has gone, another tap would open another table. Back can bring this page to life again.
  await new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
}
