/** Asks the server why a page has lost its table or its seat. */

import { api } from "../lib/api.js";
import { gettext } from "../lib/i18n.js";
import { h, useEffect, useState } from "../lib/preact.js";

/**
 * @typedef {object} Whereabouts
 * @property {string | null} code The table's present code, for one of its own players or screens.
 * @property {number | null} screen This screen's number, while it waits for a host's answer.
 * @property {string | null} removed Who removed this phone, as a sentence.
 */

/** @type {(code: string) => Promise<Whereabouts | null>} Null if the server cannot be reached. */
export const whereabouts = (code) => api(`/tables/${code}/forwarding`, {}).catch(() => null);

/**
 * Tells a phone that has just lost its place why.
 * @param {{code: string}} props
 */
export function LostPlace({ code }) {
  const [words, setWords] = useState("");
  useEffect(() => {
    whereabouts(code).then((found) =>
      setWords(found?.removed ?? gettext("This phone no longer has a place at the table.")),
    );
  }, [code]);
  return words ? h("p", { class: "sign", role: "alert" }, words) : null;
}
