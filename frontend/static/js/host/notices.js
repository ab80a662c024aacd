/** What a table's hosts are told, in the lobby and in play. */

import { Requests, seatRequests } from "../door/requests.js";
import { button } from "../lib/controls.js";
import { sign } from "../lib/elements.js";
import { fill, gettext, ngettext } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { recall, remember } from "../lib/storage.js";
import { inPlay } from "../phone/context.js";

/** @import {Table} from "../phone/context.js" */

const WEEK_MS = 7 * 24 * 3600 * 1000;

/** @param {{table: Table}} props */
export function HostNotices({ table }) {
  const owning = table.host === table.state.door.owner;
  return [owning && takenDown(table), h(Requests, { table }), owning && h(KeyOffer, { table })];
}

/** @param {Table} table */
function takenDown({ state, open }) {
  const count = state.door.taken_down.length;
  const words = ngettext(
    "A co-host took down %(count)s score for stakes.",
    "A co-host took down %(count)s scores for stakes.",
    count,
  );
  const look = button(gettext("Look"), () => open("host"));
  return count > 0 && sign("taken-down", fill(words, { count }), look);
}

/** @param {{table: Table}} props */
function KeyOffer({ table }) {
  const { state, open } = table;
  const key = `seen.${state.code}`;
  const [putOffAt, setPutOffAt] = useState(() => recall(key)?.key ?? 0);
  const busy = inPlay(state) || seatRequests(table).length > 0;
  if (!state.door.offer_key || busy || Date.now() - putOffAt < WEEK_MS) return null;
  function putOff() {
    remember(key, { key: Date.now() });
    setPutOffAt(Date.now());
  }
  return sign(
    "offer-key",
    gettext("A recovery key gets this table back if you lose your phone."),
    button(gettext("Get a key"), () => open("key")),
    button(gettext("Later"), putOff, "quiet"),
  );
}
