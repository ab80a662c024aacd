/** Keeps "Your tables" true on a home page that has been left open. The forms keep what was typed. */

const EVERY_MS = 60_000;

async function refresh() {
  const shown = document.querySelector(".my-tables");
  if (document.hidden || !shown) return;
  const answer = await fetch(location.href).catch(() => null);
  if (!answer?.ok) return;
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  if (!page.querySelector(".home")) return;
  const fresh = page.querySelector(".my-tables");
  if (!fresh) return shown.remove();
  if (shown.querySelector("details")?.open) fresh.querySelector("details")?.setAttribute("open", "");
  if (fresh.isEqualNode(shown)) return;
  const focused = shown.querySelector("a:focus")?.getAttribute("href");
  shown.replaceWith(fresh);
  [...fresh.querySelectorAll("a")].find((link) => link.getAttribute("href") === focused)?.focus();
}

document.addEventListener("visibilitychange", refresh);
addEventListener("pageshow", (event) => event.persisted && refresh());
addEventListener("online", refresh);
setInterval(refresh, EVERY_MS);
