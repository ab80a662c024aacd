/** At a table that has news for people who are away: offers notifications, and keeps them quiet while it shows. */

import { button } from "../lib/controls.js";
import { sign } from "../lib/elements.js";
import { gettext } from "../lib/i18n.js";
import { useEffect, useState } from "../lib/preact.js";
import { recall, remember } from "../lib/storage.js";
import { inPlay } from "../phone/context.js";
import { ownTurn, turnKey } from "../table/turns.js";
import {
  clearShown,
  isOn,
  markSeen,
  obstacle,
  renew,
  turnOn,
  useStanding,
  worthOffering,
} from "./subscription.js";

/** @import {Table} from "../phone/context.js" */

/** A timer's delay is a 32-bit number. */
const LONGEST_WAIT_MS = 2 ** 31 - 1;
const CLOCK_DOUBT_MS = 250;

/** @param {Table} table */
const requests = ({ state: { door }, view }) =>
  door.owner !== null && view.you.includes(door.owner) ? door.asks.map(({ number }) => number) : [];

/**
 * Tells the server that the table is on screen, so that it sends no push for what the player can see.
 * @type {(table: Table, nextAt: number | null | undefined) => void}
 */
function useSeen(table, nextAt) {
  const { state, view, store } = table;
  // The server's newest state, since the one on show may still be playing out the last turn.
  const latest = store.latest ?? state;
  const turn = latest.offers.slow && !latest.door.paused && turnKey(latest, ownTurn(latest, view.you));
  const look = () => document.hidden || Promise.allSettled([markSeen(state.code), clearShown(state.code)]);
  useEffect(() => {
    look();
    document.addEventListener("visibilitychange", look);
    return () => document.removeEventListener("visibilitychange", look);
  }, [state.code, turn, latest.night?.starts_at, requests({ ...table, state: latest }).join()]);
  useEffect(() => {
    if (!nextAt) return;
    const timer = setTimeout(look, Math.min(nextAt - store.now() + CLOCK_DOUBT_MS, LONGEST_WAIT_MS));
    return () => clearTimeout(timer);
  }, [nextAt, state.code]);
}

/**
 * Which offer of notifications is useful now, if any. None shows during the player's own turn.
 * @param {Table} table
 */
function occasion(table) {
  const { state, view, store } = table;
  if (ownTurn(state, view.you)) return null;
  if (state.offers.slow) return gettext("Be told when it is your turn?");
  if (inPlay(state)) return null;
  const { night } = state;
  if (night && (night.over ? night.weekly : night.starts_at > store.now()))
    return gettext("Be told when the games are about to start?");
  return requests(table).length ? gettext("Be told when someone asks for their seat?") : null;
}

/** @param {{table: Table}} props */
export function PushOffer({ table }) {
  const { code } = table.state;
  const standing = useStanding();
  const [declined, setDeclined] = useState(() => recall(`no-push.${code}`));
  const [problem, setProblem] = useState("");
  useSeen(table, standing?.next_at);
  useEffect(() => {
    if (standing) renew(code, standing).catch(() => {});
  }, [standing === null]);

  const key = standing?.key;
  const words = occasion(table);
  function decline() {
    remember(`no-push.${code}`, true);
    setDeclined(true);
    setProblem("");
  }
  if (problem) return sign("push", problem, button(gettext("OK"), decline));
  if (!key || !words || declined || isOn(standing) || !worthOffering()) return null;
  const accept = () =>
    obstacle() ? table.open("push") : turnOn(code, key).catch(({ message }) => setProblem(message));
  return sign(
    "push",
    words,
    button(gettext("Notify me"), accept),
    button(gettext("No thanks"), decline, "quiet"),
  );
}
