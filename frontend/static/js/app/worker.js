/** Starts the service worker. Only a home-screen app and a phone that wants notifications have one. */

export async function startWorker() {
  await navigator.serviceWorker.register("/service-worker.js");
  const registration = await navigator.serviceWorker.ready;
  // Cache the offline page again, since the language or the release may have changed.
  registration.active?.postMessage("keep the offline page");
  return registration;
}
