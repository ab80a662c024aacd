/** On every page: reloads one that has outlived its release, and sets up the home-screen app. */

async function reloadIfOutdated() {
  const answer = await fetch("/app/edition").catch(() => null);
  const current = answer?.ok ? await answer.text() : "";
  // A Wi-Fi's login page also answers 200.
  if (current.startsWith("/static/") && !import.meta.url.includes(current)) location.reload();
}

addEventListener("reconnected", reloadIfOutdated);
document.addEventListener("visibilitychange", () => document.hidden || reloadIfOutdated());

if (isSecureContext && matchMedia("(display-mode: standalone)").matches)
  import("./worker.js").then(({ startWorker }) => startWorker()).catch(() => {});
