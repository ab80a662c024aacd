/** The forms for a payment and a correction. A dialog's id and its fields' names are those of its command. */

/** @typedef {{state: import("../lib/types.js").State | null, you: string[]}} Reader */

export class EntryForm {
  /** @type {DOMStringMap} What the button that opened it suggested. */
  #given = {};
  #sending = false;

  /**
   * @param {HTMLDialogElement} dialog
   * @param {Reader} reader
   * @param {import("../lib/types.js").Send} send
   * @param {(message: string) => void} onRecorded
   */
  constructor(dialog, reader, send, onRecorded) {
    this.dialog = dialog;
    this.reader = reader;
    this.send = send;
    this.onRecorded = onRecorded;
    this.form = /** @type {HTMLFormElement} */ (dialog.querySelector("form"));
    dialog.querySelector("[data-closes]")?.addEventListener("click", () => dialog.close());
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!this.#sending) this.#submit();
    });
  }

  /**
   * Which of this phone's players may send it, if any: the host, or for a payment the one who is paid.
   * @param {string} [payee] Left out, anyone who is owed.
   */
  actor(payee) {
    const own = this.reader.state?.players.filter(({ id }) => this.reader.you.includes(id)) ?? [];
    const paid = own.find(({ id, balance }) => (payee ? id === payee : balance > 0));
    return (own.find(({ host }) => host) ?? (this.dialog.id === "pay" ? paid : undefined))?.id;
  }

  /** @param {DOMStringMap} given */
  open(given) {
    this.#given = { ...given };
    for (const field of this.form.elements) {
      if (field instanceof HTMLInputElement || field instanceof HTMLSelectElement)
        field.value = given[field.name] ?? "";
    }
    this.#write("[data-unit]", `(${this.reader.state?.settings.stakes.unit})`);
    this.#write(".error", "");
    this.dialog.showModal();
  }

  async #submit() {
    const { amount, ...fields } = Object.fromEntries(new FormData(this.form));
    const { corrects, units, amount: suggested } = this.#given;
    const command = {
      ...fields,
      ...(corrects ? { corrects: Number(corrects) } : {}),
      // Our own suggestion goes as it is, since "1.500" would be ambiguous as typed text.
      amount: amount === suggested ? Number(units) : { typed: amount },
      by: this.actor(String(fields.payee)),
    };
    this.#write(".error", "");
    this.#hold(true);
    try {
      await this.send(this.dialog.id, command);
      this.dialog.close();
      this.onRecorded(this.form.dataset.done ?? "");
    } catch (refusal) {
      this.#write(".error", /** @type {{message: string}} */ (refusal).message);
    } finally {
      this.#hold(false);
    }
  }

  /** @param {boolean} sending */
  #hold(sending) {
    this.#sending = sending;
    this.form.querySelector("button")?.setAttribute("aria-disabled", String(sending));
  }

  /** @type {(selector: string, text: string) => void} */
  #write(selector, text) {
    this.form.querySelector(selector)?.replaceChildren(text);
  }
}
