/** Who is reading the book, and the line by which they write in it. */

import { api } from "../lib/api.js";
import { gettext } from "../lib/i18n.js";

const PATIENCE_MS = 10000;

export class Reader {
  /** @type {import("../lib/types.js").State | null} */
  state = null;
  /** @type {string[]} */
  you = [];
  status = "connecting";

  /** @param {string} code */
  constructor(code) {
    this.code = code;
  }

  /**
   * Which of this phone's players an element is for, if any.
   * @param {HTMLElement} element Its `data-for` lists players' ids, and `owner` for the table's owner.
   */
  actor(element) {
    const roles = (element.dataset.for ?? "").split(" ");
    const ids = roles.map((role) => (role === "owner" ? this.state?.door.owner : role));
    return ids.find((id) => id && this.you.includes(id)) ?? undefined;
  }

  /**
   * Show each control to those who may use it now.
   * @param {Element} root
   */
  offer(root) {
    const { state } = this;
    if (!state) return;
    const { unit, decimals } = state.settings.stakes;
    const owns = this.you.includes(state.door.owner ?? "");
    for (const element of /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-for]"))) {
      const { inUnit, reopens, for: whom } = element.dataset;
      const allowed = whom === "others" ? !owns : this.actor(element);
      const sameUnit = !inUnit || inUnit === `${decimals} ${unit}`;
      const inTime = !reopens || (state.game?.can_reopen && state.game.number === Number(reopens));
      element.hidden = !(allowed && sameUnit && inTime && this.status !== "gone");
    }
  }

  /**
   * Sent once and never queued, so that nothing is booked after its form has been put away.
   * A failure with the code `offline` or `unavailable` leaves it unknown whether it was stored.
   * @param {Record<string, unknown>} command
   */
  async send(command) {
    if (this.status === "reconnecting")
      throw { code: "unsent", message: gettext("You are offline, so nothing was sent. Try again shortly.") };
    return api(`/tables/${this.code}/commands`, command, patience());
  }
}

export function patience() {
  const waiting = new AbortController();
  setTimeout(() => waiting.abort(), PATIENCE_MS);
  return waiting.signal;
}
