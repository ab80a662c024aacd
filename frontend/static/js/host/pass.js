/** Links that carry a secret to another device, each shown as a QR code and as text to copy. */

import { encode } from "../../vendor/uqr/uqr.js";
import { api } from "../lib/api.js";
import { gettext } from "../lib/i18n.js";
import { h, useLayoutEffect, useRef, useState } from "../lib/preact.js";
import { button } from "../settings/fields.js";

/**
 * @typedef {Pick<import("../settings/fields.js").Action, "run" | "once">} Action
 * @typedef {{name: string, note: string}} Words What the link's field is called, and what the link does.
 */

/** @param {{desk: import("./parts.js").Desk, player: string, label: string, note: string}} props */
export function SeatPass({ desk, player, label, note }) {
  const make = async () => `/t/${desk.state.code}#pass=${(await desk.send("seat_pass", { player })).pass}`;
  return h(SecretLink, { action: desk, make, label, name: gettext("Link to the seat"), note });
}

/** @param {{action: Action, label: string, look?: string}} props */
export function PersonalLink({ action, label, look }) {
  const make = async () => `/me#link=${(await action.once(api)("/me/link", {})).link}`;
  const note = gettext(
    "Open this on your other phone. It works once, within a day. Whoever has it gets your seats and balances, so send it to nobody else.",
  );
  return h(SecretLink, { action, make, label, look, name: gettext("Your link"), note });
}

/** @param {{desk: import("./parts.js").Desk}} props */
export function ScreenLink({ desk }) {
  const { code } = desk.state;
  const make = async () => `/t/${code}/tv#screen=${(await api(`/tables/${code}/screens`, {})).pass}`;
  return h(SecretLink, {
    action: desk,
    make,
    label: gettext("Link for a big screen"),
    name: gettext("Link for the screen"),
    note: gettext("A screen that opens this link within 24 hours becomes the table’s own."),
  });
}

/** @param {Words & {action: Action, make: () => Promise<string>, label: string, look?: string}} props */
function SecretLink({ action, make, label, look, name, note }) {
  const [path, setPath] = useState("");
  const issue = () => action.run(async () => setPath(await make()));
  return path ? h(LinkCard, { path, name, note }) : button(label, issue, look);
}

/** The address by which phones reach this server, if any can. */
export const site = () =>
  /** @type {HTMLElement | null} */ (document.querySelector("[data-site]"))?.dataset.site;

/** @param {Words & {path: string}} props */
function LinkCard({ path, name, note }) {
  const card = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => card.current?.focus(), []);
  const link = (site() || location.origin) + path;
  return h(
    "div",
    { ref: card, tabIndex: -1, class: "pass-card baize stack" },
    site()
      ? h(QrCode, { text: link })
      : h("p", null, gettext("This server listens only on this computer, so no phone can open the link.")),
    h("p", null, note),
    h(CopyField, { name, text: link }),
  );
}

/** @param {{name: string, text: string}} props */
function CopyField({ name, text }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [copied, setCopied] = useState(false);
  const select = () => input.current?.select();
  function copy() {
    select();
    // Pages on plain http have no navigator.clipboard.
    setCopied(document.execCommand("copy"));
  }
  const field = h("input", { ref: input, readOnly: true, dir: "ltr", value: text, onFocus: select });
  return h(
    "div",
    { class: "inline-form" },
    h("label", { class: "field" }, name, field),
    button(copied ? gettext("Copied") : gettext("Copy"), copy),
  );
}

/** @param {{text: string}} props */
function QrCode({ text }) {
  const { size, data } = encode(text, { ecc: "M", border: 4 });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return h(
    "svg",
    {
      class: "pass-qr",
      viewBox: `0 0 ${size} ${size}`,
      role: "img",
      "aria-label": gettext("QR code of the link"),
    },
    h("path", { d: squares.join("") }),
  );
}
