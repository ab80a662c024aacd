/** Following a table whose code has changed, for a page that was cut off by the change. */

import { api } from "../lib/api.js";
import { recall, remember } from "../lib/storage.js";

/** Take the owner's pass for a big screen out of the address, where the whole room could read it. */
export function keepScreenPass() {
  const pass = new URLSearchParams(location.hash.slice(1)).get("screen");
  if (!pass) return;
  remember("screen", pass);
  history.replaceState(null, "", location.pathname + location.search);
}

/**
 * The new code, if this browser is a player's or holds the owner's pass.
 * @param {string} code
 * @returns {Promise<string | null>}
 */
export const forwardedCode = (code) =>
  api(`/tables/${code}/forwarding`, { pass: recall("screen") }).then(
    (answer) => answer.code,
    () => null,
  );
