/** Importing past results: the file is read and shown first, and stored only when the owner agrees. */

import { fill, gettext, language, list, ngettext, number } from "../lib/i18n.js";
import { element } from "./outcome.js";

/** @import {Additions} from "../../../schemas" */

/**
 * @param {HTMLFormElement} form
 * @param {import("./reader.js").Reader} reader
 */
export function offerImport(form, reader) {
  const part = (/** @type {string} */ selector) =>
    /** @type {HTMLInputElement} */ (form.querySelector(selector));
  const [button, error, shown] = [part(".big"), part(".error"), part("[data-outcome]")];
  /** @type {ArrayBuffer | null} The bytes that were previewed, should the file be saved again meanwhile. */
  let previewed = null;
  let asked = 0;

  /** @type {(body: ArrayBuffer, dryRun: boolean) => Promise<Additions>} */
  async function send(body, dryRun) {
    const names = [part("[name=season]").value ? "season" : "past_season", "best", "dates"];
    const given = names
      .map((name) => [name, part(`[name=${name}]`).value])
      .filter(([name, value]) => value || name !== "dates");
    const query = new URLSearchParams([...given, ["dry_run", String(dryRun)]]);
    const answer = await fetch(`/api/v1/tables/${reader.code}/results?${query}`, { method: "POST", body })
      .then((response) => response.json())
      .catch(() => ({
        code: "offline",
        message: gettext("No answer came. Sending the same file again is safe."),
      }));
    if (answer.code) throw answer;
    return answer;
  }

  async function preview() {
    const [file, request] = [part("[name=file]").files?.[0], ++asked];
    /** @type {HTMLElement} */ (part("[name=past_season]").parentElement).hidden = Boolean(
      part("[name=season]").value,
    );
    previewed = null;
    button.hidden = true;
    error.textContent = "";
    shown.replaceChildren(file ? gettext("Reading the file…") : "");
    if (!file) return;
    try {
      if (file.size > Number(form.dataset.mostBytes))
        throw {
          message: fill(gettext("A results file can be at most %(most)s MB."), {
            most: Number(form.dataset.mostBytes) / 2 ** 20,
          }),
        };
      const bytes = await file.arrayBuffer();
      const found = await send(bytes, true);
      if (request !== asked) return;
      previewed = bytes;
      shown.replaceChildren(...describe(found));
      button.hidden = !(found.results || found.mended || Object.keys(found.teams ?? {}).length);
    } catch (refusal) {
      if (request !== asked) return;
      shown.replaceChildren();
      error.textContent = /** @type {{message: string}} */ (refusal).message;
    }
    (error.textContent ? error : shown).scrollIntoView({ block: "nearest" });
  }

  // A browser reports no change when the same file is chosen again, after it has been mended.
  part("[name=file]").addEventListener("click", () => {
    part("[name=file]").value = "";
    preview();
  });
  form.addEventListener("change", preview);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!previewed || button.disabled) return;
    button.disabled = true;
    try {
      const { season } = await send(previewed, false);
      location.assign(`${form.dataset.then}${season ? `?season=${season}` : ""}`);
    } catch (refusal) {
      error.textContent = /** @type {{message: string}} */ (refusal).message;
    }
    button.disabled = false;
  });
  preview();
}

/** @param {Additions} found */
function describe(found) {
  const { results = 0, mended = 0, known = 0, new_players: names = [], ignored = [], shown = [] } = found;
  const [first, last] = (found.dates ?? []).map(day);
  const teams = Object.entries(found.teams ?? {}).map(([name, team]) =>
    fill(gettext("%(name)s in %(team)s"), { name, team }),
  );
  const count = (/** @type {string} */ message, /** @type {number} */ n) =>
    n && fill(message, { count: number(n) });
  const named = (/** @type {string} */ message, /** @type {string[]} */ items) =>
    items.length && fill(message, { list: list(items) });
  const lines = [
    count(ngettext("%(count)s new result.", "%(count)s new results.", results), results),
    count(
      ngettext("%(count)s score replaces an earlier one.", "%(count)s scores replace earlier ones.", mended),
      mended,
    ),
    count(
      ngettext(
        "%(count)s result is in the book already.",
        "%(count)s results are in the book already.",
        known,
      ),
      known,
    ),
    known &&
      !results &&
      !mended &&
      gettext("To change their season or which score wins, take the earlier import back first."),
    fill(gettext("The file runs from %(first)s to %(last)s."), { first, last }),
    named(ngettext("New name: %(list)s.", "New names: %(list)s.", names.length), names),
    named(gettext("Teams: %(list)s."), teams),
    named(gettext("Not read: %(list)s."), ignored),
  ];
  const summary = element("ul", ...lines.filter(Boolean).map((line) => element("li", String(line))));
  return shown.length ? [summary, table(shown, results + mended)] : [summary];
}

/** @type {(shown: NonNullable<Additions["shown"]>, all: number) => HTMLElement} */
function table(shown, all) {
  const games = new Set(shown.map(({ game }) => game)).size > 1;
  const row = (/** @type {string} */ tag, /** @type {string[]} */ ...cells) =>
    element(
      "tr",
      ...cells.filter((_, place) => games || place !== 1).map((cell) => element(tag, element("bdi", cell))),
    );
  const mendedFirst = [...shown].sort((one, other) => Number(one.was === null) - Number(other.was === null));
  const rows = mendedFirst.map(({ date, game, name, score, was }) =>
    row(
      "td",
      day(date),
      game,
      name,
      was === null ? String(score) : fill(gettext("%(score)s (was %(was)s)"), { score, was }),
    ),
  );
  const caption = fill(gettext("As read: %(shown)s of %(all)s"), {
    shown: number(shown.length),
    all: number(all),
  });
  const head = element(
    "thead",
    row("th", gettext("Date"), gettext("Game"), gettext("Name"), gettext("Score")),
  );
  const box = element("div", element("table", element("caption", caption), head, element("tbody", ...rows)));
  box.setAttribute("role", "group");
  box.setAttribute("aria-label", caption);
  return Object.assign(box, { className: "as-read", tabIndex: 0 });
}

/** @param {string} date */
const day = (date) => new Date(date).toLocaleDateString(language, { dateStyle: "medium", timeZone: "UTC" });
