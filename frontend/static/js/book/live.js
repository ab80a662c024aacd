/** Fetches the page again, and swaps in the parts that have changed. */

import { language } from "../lib/i18n.js";

const SHORTEST_REST_MS = 1500;
const LONGEST_REST_MS = 8000;
const MOST_FRUITLESS_TRIES = 40;

export class LivePage {
  /** @type {Map<string, string>} Each part as the server last sent it. */
  #parts = new Map(parts(document).map((part) => [part.id, part.innerHTML]));
  #timer = 0;
  #restMs = SHORTEST_REST_MS;
  #requests = 0;
  #fruitless = 0;
  stopped = false;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    document.addEventListener("visibilitychange", () => this.refreshSoon());
  }

  refreshSoon() {
    if (!document.hidden) this.#timer ||= setTimeout(() => this.refresh(), this.#restMs);
  }

  async refresh() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const [request, began] = [++this.#requests, performance.now()];
    if (this.stopped) return;
    const html = await fetch(location.href)
      .then((response) => (response.ok ? response.text() : null))
      .catch(() => null);
    // A long book is slow to add up, so its readers ask less often.
    this.#restMs = Math.min(SHORTEST_REST_MS + 5 * (performance.now() - began), LONGEST_REST_MS);
    if (request !== this.#requests) return;
    const changed = html !== null && this.#show(new DOMParser().parseFromString(html, "text/html"));
    this.#fruitless = changed ? 0 : this.#fruitless + 1;
    const waiting = html === null || document.querySelector("[data-unreviewed]");
    if (waiting && this.#fruitless < MOST_FRUITLESS_TRIES) this.refreshSoon();
  }

  /** @param {Document} fresh */
  #show(fresh) {
    const changed = parts(fresh).filter((part) => part.innerHTML !== this.#parts.get(part.id));
    const focused = document.activeElement?.id;
    const around = document.activeElement?.closest("[data-live]");
    for (const part of changed) {
      this.#parts.set(part.id, part.innerHTML);
      const shown = document.getElementById(part.id);
      if (shown) swap(shown, part);
    }
    this.onChange();
    if (around instanceof HTMLElement && !around.contains(document.activeElement)) refocus(around, focused);
    return changed.length > 0;
  }
}

/** @param {Document} page */
function parts(page) {
  return [...page.querySelectorAll("[data-live]")];
}

/** @type {(shown: Element, fresh: Element) => void} */
function swap(shown, fresh) {
  const scrolled = [...shown.querySelectorAll(".scrolls")].map(({ id, scrollLeft }) => ({ id, scrollLeft }));
  shown.replaceChildren(...fresh.childNodes);
  for (const { id, scrollLeft } of scrolled) document.getElementById(id)?.scrollTo({ left: scrollLeft });
}

/**
 * Keep a keyboard's place, even when the button that it was on has gone with its debt.
 * @param {HTMLElement} part
 * @param {string} [id]
 */
function refocus(part, id) {
  part.tabIndex = -1;
  (document.getElementById(id ?? "") ?? part).focus({ preventScroll: true });
}

/** @param {Element} root */
export function localTimes(root) {
  for (const time of /** @type {NodeListOf<HTMLTimeElement>} */ (root.querySelectorAll("time[data-style]"))) {
    const timeStyle = time.dataset.style === "time" ? "short" : undefined;
    time.textContent = new Date(time.dateTime).toLocaleString(language, { dateStyle: "medium", timeStyle });
  }
}
