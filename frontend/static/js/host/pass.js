/** Moving a seat to another phone, by a link that works once. */

import { encode } from "../../vendor/uqr/uqr.js";
import { gettext } from "../lib/i18n.js";
import { h, useLayoutEffect, useRef, useState } from "../lib/preact.js";
import { button } from "../settings/fields.js";

/** @param {{desk: import("./parts.js").Desk, player: string, label: string, note: string}} props */
export function SeatPass({ desk: { state, send, run }, player, label, note }) {
  const [pass, setPass] = useState("");
  const issue = () => run(async () => setPass((await send("seat_pass", { player })).pass));
  return pass ? h(PassCard, { path: `/t/${state.code}#pass=${pass}`, note }) : button(label, issue);
}

/** @param {{path: string, note: string}} props */
function PassCard({ path, note }) {
  const card = useRef(/** @type {HTMLDivElement | null} */ (null));
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [copied, setCopied] = useState(false);
  useLayoutEffect(() => card.current?.focus(), []);
  const base = document.getElementById("table")?.dataset.site;
  const link = (base || location.origin) + path;
  function copy() {
    input.current?.select();
    // Pages on plain http have no navigator.clipboard.
    setCopied(document.execCommand("copy"));
  }
  return h(
    "div",
    { ref: card, tabIndex: -1, class: "pass-card baize stack" },
    base
      ? h(QrCode, { text: link })
      : h("p", null, gettext("This server listens only on this computer, so no phone can open the link.")),
    h("p", null, note),
    h(
      "div",
      { class: "inline-form" },
      h(
        "label",
        { class: "field" },
        gettext("Link to the seat"),
        h("input", { ref: input, readOnly: true, value: link, onFocus: () => input.current?.select() }),
      ),
      button(copied ? gettext("Copied") : gettext("Copy"), copy),
    ),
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
