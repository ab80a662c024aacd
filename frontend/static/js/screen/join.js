/** How to join: the QR code and the table's code, or the reason why a phone cannot. */

import { gettext } from "../lib/i18n.js";
import { h } from "../lib/preact.js";

/**
 * @param {object} props
 * @param {import("../lib/types.js").State} props.state
 * @param {string} props.site The address that phones can reach; empty if there is none.
 */
export function Join({ state: { code, door }, site }) {
  if (door.locked)
    return h("div", { class: "join shut-out" }, h("p", null, gettext("This table is locked.")));
  const written = h("p", { class: "join-code" }, `${code.slice(0, 3)} ${code.slice(3)}`);
  if (!site) {
    const why = gettext(
      "Phones cannot reach this server. Put it on the Wi-Fi and start it without --host, or set SHUTBOX_PUBLIC_URL.",
    );
    return h("div", { class: "join shut-out" }, h("div", null, written, h("p", { class: "join-why" }, why)));
  }
  return h(
    "div",
    { class: "join" },
    h("img", { class: "join-qr", src: `/t/${code}/qr.svg`, alt: gettext("QR code for joining this table") }),
    h(
      "div",
      null,
      h("p", { class: "join-call" }, gettext("Scan to play")),
      h("p", { class: "join-site" }, site.replace(/^https?:\/\//, "")),
      written,
    ),
  );
}
