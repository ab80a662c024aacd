/** Pairing a big screen with a table, and what a screen shows while it has no access. */

import { whereabouts } from "../door/whereabouts.js";
import { api } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { fill, gettext } from "../lib/i18n.js";
import { h, useEffect, useState } from "../lib/preact.js";

/**
 * @import {Whereabouts} from "../door/whereabouts.js"
 * @import {TableStore} from "../table/store.js"
 */

const LOOKING_MS = 3000;

/** @type {(code: string, pass?: string | null) => Promise<Whereabouts | null>} */
const askToBeOwn = (code, pass = null) => api(`/tables/${code}/screens/asks`, { pass }).catch(() => null);

/**
 * Asks to be paired. A screen opened from the home page's form or the owner's link asks at once. One that was
 * opened only to watch does not ask until it is locked out.
 * @type {(code: string) => Promise<Whereabouts | null>}
 */
export async function pair(code) {
  const pass = new URLSearchParams(location.hash.slice(1)).get("screen");
  // Remove the secret from the URL, which the whole room can read.
  history.replaceState(null, "", location.pathname);
  const setUp = document.referrer.startsWith(`${location.origin}/join`);
  if (!pass && !setUp) return null;
  return (pass && (await askToBeOwn(code, pass))) || askToBeOwn(code);
}

/**
 * The number by which a host knows this screen, until they have answered.
 * @param {{state: import("../lib/types.js").State, pairing: Promise<Whereabouts | null>}} props
 */
export function PairingNumber({ state, pairing }) {
  const [number, setNumber] = useState(0);
  useEffect(() => {
    pairing.then((found) => setNumber(found?.screen ?? 0));
  }, [pairing]);
  const waiting = state.door.screens.some((screen) => screen.number === number && !screen.approved);
  useEffect(() => {
    document.documentElement.classList.toggle("pairing", waiting);
    return () => document.documentElement.classList.remove("pairing");
  }, [waiting]);
  return waiting ? h("p", { class: "tv-pairing", role: "status" }, askingLine(number)) : null;
}

/** @param {number} number */
const askingLine = (number) =>
  fill(gettext("This is big screen %(number)s. The host’s phone asks whether it is yours."), { number });

/** @type {(title: string, line: string, ...more: import("preact").ComponentChild[]) => import("preact").VNode<any>} */
const notice = (title, line, ...more) =>
  h("div", { class: "tv-notice" }, h("h1", null, title), h("p", { role: "status" }, line), ...more);

export const looking = () => notice("Shutbox", gettext("Looking for the table…"));

/**
 * The table is locked, deleted or under a new code. The screen goes back to it as soon as it may.
 * @param {{store: TableStore, locked: boolean, pairing: Promise<unknown>}} props
 */
export function CutOff({ store: { connection }, locked, pairing }) {
  const { code } = connection;
  const [found, setFound] = useState(/** @type {Whereabouts | null} */ (null));
  async function look() {
    const answer = await whereabouts(code);
    if (answer?.code) {
      connection.code = answer.code;
      connection.reopen();
    } else if (answer) setFound(answer);
  }
  const ask = () => askToBeOwn(code).then(look);
  useEffect(() => {
    pairing.then(locked ? ask : look);
    const timer = setInterval(look, LOOKING_MS);
    return () => clearInterval(timer);
  }, [code, locked]);

  if (!found) return looking();
  const title = locked ? gettext("This table is locked.") : fill(gettext("%(code)s is closed"), { code });
  if (found.screen) return notice(title, askingLine(found.screen));
  if (found.removed) return notice(title, found.removed);
  if (locked)
    return notice(
      title,
      gettext("Only the table’s own screens can show it."),
      button(gettext("Ask again"), ask),
    );
  const input = h("input", { name: "code", required: true, autocomplete: "off", ref: focus });
  return notice(
    title,
    gettext("The host has changed the table’s code, or deleted the table."),
    h(
      "form",
      { action: "/join" },
      h("input", { type: "hidden", name: "screen", value: "1" }),
      h("label", { class: "field" }, gettext("The new code"), input),
      h("button", { type: "submit", class: "button primary" }, gettext("Show")),
    ),
  );
}

/** @param {HTMLElement | null} element */
const focus = (element) => element?.focus();
