import { button } from "../lib/controls.js";
import { gettext } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { useEntry } from "./join.js";

/**
 * Handles a link that moves a seat to this phone.
 * @param {{table: import("./context.js").Table, pass: string, onDone: () => void}} props
 */
export function Claim({ table, pass, onDone }) {
  const { enter, busy, error } = useEntry(table, "claims", () => {
    history.replaceState(null, "", location.pathname);
    onDone();
  });
  return h(
    "main",
    { class: "table page stack", "data-phase": "claim" },
    h("h2", null, gettext("Move a seat to this phone?")),
    h(
      "p",
      null,
      gettext("This link brings a player's seat and balance here. Their old phone will stop working."),
    ),
    h("p", { class: "error", role: "alert" }, error),
    button(gettext("Take the seat"), busy ? null : () => enter({ pass }), "primary big"),
    button(gettext("Not now"), onDone),
  );
}
