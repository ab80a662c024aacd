/** What the owner and an acting host are told, in the lobby and in play. */

import { button } from "../lib/controls.js";
import { sign } from "../lib/elements.js";
import { fill, gettext, ngettext } from "../lib/i18n.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { recall, remember } from "../lib/storage.js";
import { inPlay } from "../phone/context.js";
import { nameOf } from "../table/story.js";

/** @import {Table} from "../phone/context.js" */

const READING_MS = 700;
const WEEK_MS = 7 * 24 * 3600 * 1000;

/** @param {{table: Table}} props */
export function HostNotices({ table }) {
  const { state, view, open } = table;
  const { owner, asks, offer_key } = state.door;
  const key = `seen.${state.code}`;
  const [seen, setSeen] = useState(() => recall(key) ?? {});
  /** @param {object} more */
  function see(more) {
    remember(key, { ...seen, ...more });
    setSeen({ ...seen, ...more });
  }
  const owning = owner !== null && view.you.includes(owner);
  const waiting = owning ? asks.filter((ask) => !ask.approved) : [];
  const offering = owning && offer_key && !inPlay(state) && !(Date.now() - seen.key < WEEK_MS);
  return [
    owning ? toOwner(table, seen, see) : toGuest(table, seen, see),
    waiting.length > 0 && h(Asking, { key: waiting[0].number, table, waiting }),
    offering &&
      !waiting.length &&
      sign(
        "offer-key",
        gettext("A recovery key gets this table back if you lose your phone."),
        button(gettext("Get a key"), () => open("key")),
        button(gettext("Later"), () => see({ key: Date.now() }), "quiet"),
      ),
  ];
}

/** @typedef {(table: Table, seen: Record<string, number>, see: (more: object) => void) => import("preact").ComponentChild} Notice */

/** @type {Notice} */
function toOwner({ state, open }, seen, see) {
  const { owner, relief, reliefs, taken_down } = state.door;
  const host = state.players.find((player) => player.host);
  if (host && host.id !== owner)
    return sign(
      "acting",
      fill(gettext("%(name)s is the host for now. The table is still yours."), { name: host.name }),
    );
  if (taken_down.length) {
    const count = taken_down.length;
    const words = ngettext(
      "%(count)s score was taken down for stakes while you were away.",
      "%(count)s scores were taken down for stakes while you were away.",
      count,
    );
    return sign(
      "taken-down",
      fill(words, { count }),
      button(gettext("Look"), () => open("host")),
    );
  }
  if (!relief || seen.back === reliefs) return null;
  const words = gettext("%(name)s ran the table while you were away. You are the host again.");
  return sign("back", fill(words, { name: nameOf(state, relief) }), ok(see, { back: reliefs }));
}

/** @type {Notice} */
function toGuest({ state, view, hosting, act }, seen, see) {
  const { owner, away_host, relief, reliefs } = state.door;
  const names = { name: nameOf(state, owner) };
  if (hosting) {
    const words = gettext("You are the host until %(name)s is back.");
    return seen.acting !== reliefs && sign("acting", fill(words, names), ok(see, { acting: reliefs }));
  }
  if (away_host && view.you.includes(away_host)) {
    const takeBack = button(gettext("Host again"), () => act("take_host", { by: away_host }));
    return sign("deposed", gettext("Someone else became host while you were away."), takeBack);
  }
  if (!relief || !view.you.includes(relief) || seen.back === reliefs) return null;
  return sign(
    "back",
    fill(gettext("%(name)s is back, and is the host again."), names),
    ok(see, { back: reliefs }),
  );
}

/** @type {(see: (more: object) => void, what: object) => import("preact").ComponentChild} */
const ok = (see, what) => button(gettext("OK"), () => see(what), "quiet");

/**
 * The first who is waiting. The next comes up under the same finger, so its buttons wait a moment.
 * @param {{table: Table, waiting: Table["state"]["door"]["asks"]}} props
 */
function Asking({ table: { state, view, act }, waiting: [{ number, player }, ...others] }) {
  const [ready, setReady] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setReady(true), READING_MS);
    return () => clearTimeout(timer);
  }, []);
  const answer = (/** @type {boolean} */ approve) =>
    ready ? () => act("answer_ask", { ask: number, approve, by: state.door.owner }) : null;
  const words = view.present?.includes(player)
    ? gettext(
        "A phone asks for the seat of %(name)s, who is already here on another. It shows the number %(number)s.",
      )
    : gettext("A phone asks for the seat of %(name)s. It shows the number %(number)s.");
  const count = others.length;
  const more = fill(ngettext("%(count)s more is waiting.", "%(count)s more are waiting.", count), { count });
  return sign(
    "asking",
    [fill(words, { number, name: nameOf(state, player) }), count > 0 && ` ${more}`],
    button(gettext("Let in"), answer(true), "primary"),
    button(gettext("No"), answer(false), "quiet"),
  );
}
