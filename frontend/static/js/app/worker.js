/** Starts the service worker. Only a home-screen app and a phone that wants notifications have one. */

export async function startWorker() {
  await navigator.serviceWorker.register("/service-worker.js");
  const registration = await navigator.serviceWorker.ready;
  // The reader's language, or the release, may have changed since it last kept the offline page.
  registration.active?.postMessage("keep the offline page");
  return registration;
}
