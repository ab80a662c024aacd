/**
 * A form that sends the command in its `data-command`, with its fields by their names.
 *
 * - `data-previews`: it shows what the command would do, and cannot be sent until it has.
 * - `data-saves`: it is sent whenever a field changes.
 * - `data-done` is said afterwards, or `data-then` is gone to.
 * - On a field, `data-as` makes it a `number` or an `amount`. An empty field is null.
 */

import { randomHex } from "../lib/api.js";
import { gettext, language } from "../lib/i18n.js";
import { localTimes } from "./live.js";
import { outcome } from "./outcome.js";
import { patience } from "./reader.js";

/**
 * @typedef {HTMLInputElement | HTMLSelectElement} Field
 * @typedef {{onNews: (message: string) => void, onDoubt: (doubt: boolean) => void}} Listener
 */

const TYPING_MS = 250;

/** @type {(command: Record<string, unknown>) => string} A note changes nothing that a preview shows. */
const effect = (command) => JSON.stringify({ ...command, note: null });

export class CommandForm {
  /** @type {string | undefined} */
  #by;
  #id = randomHex(12);
  #sending = false;
  #previewed = "";
  #timer = 0;
  /** @type {number | null} The earlier payment that this one is known not to be. */
  #apartFrom = null;
  /** @type {number | null} */
  #askedAbout = null;
  #unanswered = false;

  /**
   * @param {HTMLFormElement} form
   * @param {import("./reader.js").Reader} reader
   * @param {Listener} listener
   */
  constructor(form, reader, listener) {
    this.form = form;
    this.reader = reader;
    this.listener = listener;
    this.previews = "previews" in form.dataset;
    form.addEventListener("input", () => this.#changed());
    this.#part("[data-another]")?.addEventListener("click", () => {
      this.#apartFrom = this.#askedAbout;
      this.submit();
    });
  }

  /** @param {HTMLElement} button Its data fills the fields. */
  open(button) {
    const given = button.dataset;
    const parties = /** @type {HTMLDataListElement} */ (document.getElementById("parties"));
    for (const select of /** @type {NodeListOf<HTMLSelectElement>} */ (
      this.form.querySelectorAll("[data-parties]")
    )) {
      const offered = [...parties.options].filter(
        ({ value }) => !select.dataset.parties || value !== "house",
      );
      select.replaceChildren(select.options[0], ...offered.map((option) => option.cloneNode(true)));
    }
    for (const field of this.#fields()) field.value = given[field.name] ?? "";
    const optional = this.#part("[data-unless]");
    if (optional) optional.hidden = Boolean(given[optional.dataset.unless ?? ""]);
    this.#write("[data-says]", ...(button.querySelector("[data-says]")?.cloneNode(true).childNodes ?? []));
    this.#by = this.reader.actor(button);
    this.#id = randomHex(12);
    this.#apartFrom = null;
    this.#unanswered = false;
    this.#changed(0);
    this.form.closest("dialog")?.showModal();
  }

  /** The table has changed, or the line is back, so what it shows may no longer be true. */
  reconsider() {
    if (this.previews && this.form.closest("dialog")?.open && !this.#sending && !this.#unanswered)
      this.#preview();
  }

  async submit() {
    const command = this.#command();
    if (this.#sending || (this.previews && this.#previewed !== effect(command))) return;
    this.#sending = true;
    this.#ready(false);
    this.#write(".error");
    try {
      if (!(await this.#isRepeat(command))) await this.#store(command);
    } catch (refusal) {
      const { message } = /** @type {{message: string}} */ (refusal);
      if (this.#part(".error")) this.#write(".error", message);
      else this.listener.onNews(message);
    } finally {
      this.#sending = false;
      this.#ready(true);
    }
    // What was typed while the last change was on its way.
    if ("saves" in this.form.dataset && JSON.stringify(this.#command()) !== JSON.stringify(command))
      this.submit();
  }

  /** @param {Record<string, unknown>} command */
  async #store(command) {
    try {
      await this.reader.send({ ...command, id: this.#id });
    } catch (refusal) {
      if (!["offline", "unavailable"].includes(/** @type {{code: string}} */ (refusal).code)) throw refusal;
      this.#doubt(true);
      throw {
        message: gettext(
          "That was sent but not answered, so it may have been recorded. Sending it again is safe.",
        ),
      };
    }
    this.#doubt(false);
    this.#id = randomHex(12);
    this.form.closest("dialog")?.close();
    if (this.form.dataset.then) location.assign(this.form.dataset.then);
    else this.listener.onNews(this.form.dataset.done ?? "");
  }

  /**
   * While it is unknown whether a command was stored, it can only be sent again as it was.
   * @param {boolean} doubt
   */
  #doubt(doubt) {
    this.#unanswered = doubt;
    for (const field of this.#fields()) field.disabled = doubt && this.previews;
    this.listener.onDoubt(doubt);
  }

  /**
   * Whether someone has just recorded the same payment, in which case it asks.
   * @param {Record<string, any>} command
   */
  async #isRepeat({ payer, payee }) {
    const box = this.#part("[data-repeat]");
    if (!box || this.#unanswered || this.reader.status === "reconnecting") return false;
    const query = new URLSearchParams({ payer, payee, amount: this.form.dataset.read ?? "" });
    const found = await fetch(`/t/${this.reader.code}/book/repeat?${query}`, { signal: patience() })
      .then((response) => response.json())
      .catch(() =>
        Promise.reject({ message: gettext("The server cannot be reached, so nothing was sent.") }),
      );
    if (!this.form.closest("dialog")?.open) return true; // It was cancelled meanwhile.
    this.#askedAbout = found.entry;
    this.#ask(found.entry === this.#apartFrom ? null : found.question);
    return !box.hidden;
  }

  /** @param {string | null} question As HTML, from the server. */
  #ask(question) {
    const box = this.#part("[data-repeat]");
    if (!box) return;
    box.hidden = !question;
    /** @type {HTMLElement} */ (this.#part(".big")).hidden = Boolean(question);
    this.#write(
      "[data-repeat] p",
      ...new DOMParser().parseFromString(question ?? "", "text/html").body.childNodes,
    );
    if (!question) return;
    localTimes(box);
    this.#part("[data-repeat] p")?.focus();
    box.scrollIntoView({ block: "nearest" });
  }

  #changed(wait = TYPING_MS) {
    if (!this.#unanswered) for (const field of this.#fields()) field.disabled = false;
    if (!this.previews) this.#id = randomHex(12);
    this.#ask(null);
    if (this.previews && wait && this.#previewed === effect(this.#command())) return;
    this.#write(".error");
    if (!this.previews) return;
    this.#previewed = "";
    this.#write("[data-outcome]");
    this.#ready(false);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#preview(), wait);
  }

  async #preview() {
    const { state } = this.reader;
    const command = this.#command();
    const asked = effect(command);
    this.#write("[data-unit]", `(${state?.settings.stakes.unit})`);
    if (!state || this.#fields().some(({ name, validity }) => name !== "note" && !validity.valid)) return;
    const answer = await this.reader
      .send({ ...command, ...("note" in command && { note: "-" }), id: randomHex(12), preview: true })
      .catch((refusal) => refusal);
    if (this.#sending || asked !== effect(this.#command())) return;
    const shown = answer.preview && outcome(command, answer.preview, state);
    this.#previewed = shown ? asked : "";
    this.form.dataset.read = shown?.amount;
    this.#write("[data-outcome]", ...(shown?.nodes ?? []));
    this.#write(".error", shown ? "" : answer.message);
    this.#ready(Boolean(shown));
  }

  /** @returns {Record<string, unknown>} */
  #command() {
    const fields = this.#fields().map(({ name, value, dataset }) => {
      if (!value.trim()) return [name, null];
      if (dataset.as === "amount") return [name, { typed: value, language }];
      return [name, dataset.as === "number" ? Number(value) : value];
    });
    const by = this.#by ?? this.reader.actor(this.form);
    return { ...Object.fromEntries(fields), type: this.form.dataset.command, by };
  }

  #fields() {
    return /** @type {Field[]} */ ([...this.form.querySelectorAll("[name]")]);
  }

  /** @param {boolean} ready */
  #ready(ready) {
    this.#part("button:not([type])")?.setAttribute("aria-disabled", String(!ready));
  }

  /** @param {string} selector */
  #part(selector) {
    return /** @type {HTMLElement | null} */ (this.form.querySelector(selector));
  }

  /** @type {(selector: string, ...content: (string | Node)[]) => void} */
  #write(selector, ...content) {
    this.#part(selector)?.replaceChildren(...content.filter(Boolean));
  }
}
