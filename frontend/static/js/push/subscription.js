/** This browser's notifications at one table: whether they can work, and turning them on and off. */

import { startWorker } from "../app/worker.js";
import { api } from "../lib/api.js";
import { gettext, language } from "../lib/i18n.js";
import { useEffect, useState } from "../lib/preact.js";

/**
 * @typedef {object} Standing As the server knows it.
 * @property {string | null} key The server's, or null if it sends no notifications.
 * @property {string | null} endpoint This browser's, if it has turned them on here.
 * @property {string | null} language
 * @property {number | null} next_at When there will next be something to tell this phone's players.
 */

// Both are undefined in the oldest browsers that we support.
const { Notification, PushManager } = /** @type {any} */ (window);
const ON_AN_IPHONE_TAB = /** @type {any} */ (navigator).standalone === false && navigator.maxTouchPoints > 0;

const news = new EventTarget();
/** @type {Standing | null} */
let standing = null;

/** @param {Standing} latest */
function learn(latest) {
  standing = latest;
  news.dispatchEvent(new Event("change"));
  return latest;
}

export function useStanding() {
  const [known, setKnown] = useState(standing);
  useEffect(() => {
    const follow = () => setKnown(standing);
    follow();
    news.addEventListener("change", follow);
    return () => news.removeEventListener("change", follow);
  }, []);
  return known;
}

/** Whether to offer notifications unprompted. An iPhone counts, since its owner can install the app. */
export const worthOffering = () =>
  isSecureContext && (ON_AN_IPHONE_TAB || Boolean(PushManager && Notification && !isBlocked()));

const isBlocked = () => Notification.permission === "denied";

/** Why notifications cannot work here and what to do about it, or null if they can. */
export function obstacle() {
  if (!isSecureContext)
    return gettext(
      "Browsers allow notifications only at an https address, and this table has none. Whoever runs the server can start it with “shutbox serve --online”. Until then, keep this page open.",
    );
  if (ON_AN_IPHONE_TAB)
    return gettext(
      "An iPhone or iPad shows notifications only from an app on its Home Screen. Tap Share, then “Add to Home Screen”. Open Shutbox from there, and turn them on.",
    );
  if (!PushManager || !Notification)
    return gettext(
      "This browser cannot show notifications. Update it, or open the table in Chrome, Edge, Firefox or Safari.",
    );
  if (isBlocked())
    return gettext(
      "Notifications are blocked for this site. Allow them in the browser’s settings, then try again.",
    );
  return null;
}

/**
 * Say that the table is on screen, so that nobody is told what they can see.
 * @type {(code: string) => Promise<Standing>}
 */
export const markSeen = (code) => api(`/tables/${code}/push/seen`, {}).then(learn);

/** @type {(standing: Standing | null) => boolean} */
export const isOn = (known) => Boolean(known?.endpoint) && Notification?.permission === "granted";

/**
 * Call it straight from a tap: Safari asks for permission only then.
 * @type {(code: string, key: string) => Promise<void>}
 */
export async function turnOn(code, key) {
  if ((await Notification.requestPermission()) !== "granted")
    throw new Error(obstacle() ?? gettext("The browser was not allowed to show notifications."));
  const subscription = await subscriptionFor(key).catch(() => {
    throw new Error(gettext("The browser could not set notifications up. A private window never can."));
  });
  await api(`/tables/${code}/push`, subscription.toJSON()).then(learn);
}

/** @param {string} code */
export const turnOff = (code) => api(`/tables/${code}/push/off`, {}).then(() => markSeen(code));

/**
 * Subscribes again, since the push endpoint, the server's key or the language may have changed.
 * @type {(code: string, known: Standing) => Promise<void>}
 */
export async function renew(code, known) {
  if (!known.key || !isOn(known)) return;
  const subscription = await subscriptionFor(known.key);
  if (subscription.endpoint !== known.endpoint || known.language !== language)
    await api(`/tables/${code}/push`, subscription.toJSON()).then(learn);
}

/** @param {string} code */
export async function clearShown(code) {
  const registration = /** @type {any} */ (await navigator.serviceWorker?.getRegistration());
  for (const shown of (await registration?.getNotifications?.()) ?? [])
    if (shown.tag.startsWith(`${code}/`)) shown.close();
}

/**
 * A browser has one subscription for the whole site, tied to one key.
 * @param {string} key
 */
async function subscriptionFor(key) {
  const { pushManager } = /** @type {any} */ (await startWorker());
  const bytes = Uint8Array.from(atob(key.replace(/-/g, "+").replace(/_/g, "/")), (byte) =>
    byte.charCodeAt(0),
  );
  const held = await pushManager.getSubscription();
  if (held && String(new Uint8Array(held.options.applicationServerKey)) === String(bytes)) return held;
  await held?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: bytes });
}
