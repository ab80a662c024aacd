/**
 * Shows notifications, and a page for when the server cannot be reached. It keeps no script or other page,
 * so it can never serve an old one.
 *
 * Safari withdraws permission from a site that takes a push and shows nothing, so every push is shown.
 */

// TypeScript cannot load a worker's types beside the DOM's.
const worker = /** @type {any} */ (self);

const OFFLINE = "/app/offline";
/** The statuses with which a proxy says that the server is down. 530 is Cloudflare's for a closed tunnel. */
const NO_SERVER = [502, 530];

const keepOfflinePage = () => caches.open("offline").then((cache) => cache.add(OFFLINE));

/** @param {Request} request */
async function pageOrOffline(request) {
  const answer = await fetch(request).catch(() => Response.error());
  const unreachable = answer.type === "error" || NO_SERVER.includes(answer.status);
  return (unreachable && (await caches.match(OFFLINE, { ignoreVary: true }))) || answer;
}

/**
 * The time is written here, since only the phone knows its zone.
 * @param {{title: string, body: string, time: number | null, language: string, dir: string, tag: string, url: string, icon: string}} news
 */
function notify({ title, body, time, language, dir, tag, url, icon }) {
  const when = new Intl.DateTimeFormat(`${language}-u-nu-latn`, {
    weekday: "long",
    hour: "numeric",
    minute: "2-digit",
  });
  return worker.registration.showNotification(title, {
    body: time ? body.replace("%(time)s", when.format(time)) : body,
    lang: language,
    dir,
    tag,
    icon,
    data: { url },
  });
}

/** @param {string} url */
async function openTable(url) {
  /** @type {{url: string, focus: () => Promise<unknown>}[]} */
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return pages.find((page) => page.url === url)?.focus() ?? worker.clients.openWindow(url);
}

/** @type {Record<string, (event: any) => void>} */
const LISTENERS = {
  install: (event) => event.waitUntil(keepOfflinePage().then(() => worker.skipWaiting())),
  message: (event) => event.waitUntil(keepOfflinePage().catch(() => {})),
  fetch: (event) => {
    const { request } = event;
    if (request.mode === "navigate" && request.method === "GET") event.respondWith(pageOrOffline(request));
  },
  push: (event) => event.waitUntil(notify(event.data.json())),
  notificationclick: (event) => {
    event.notification.close();
    event.waitUntil(openTable(event.notification.data.url));
  },
};
for (const [type, listener] of Object.entries(LISTENERS)) worker.addEventListener(type, listener);
