/** Runs on every page. It reloads a page after the server is upgraded, and sets up the home-screen app. */

async function reloadIfOutdated() {
  const answer = await fetch("/app/edition").catch(() => null);
  const current = answer?.ok ? await answer.text() : "";
  // Check the answer's shape, since a captive portal also answers 200.
  if (current.startsWith("/static/") && !import.meta.url.includes(current)) location.reload();
}

addEventListener("reconnected", reloadIfOutdated);
document.addEventListener("visibilitychange", () => document.hidden || reloadIfOutdated());

if (isSecureContext && matchMedia("(display-mode: standalone)").matches)
  import("./worker.js").then(({ startWorker }) => startWorker()).catch(() => {});
