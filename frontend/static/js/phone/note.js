import { h } from "../lib/preact.js";
import { loadStylesheet } from "../lib/stylesheet.js";

loadStylesheet("night");

/**
 * The host's note. Its link is labelled with its destination, so that the host's text cannot disguise it.
 * @param {{state: import("../lib/types.js").State}} props
 */
export function HostNote({ state: { note } }) {
  if (!note) return null;
  const away = { href: note.link, target: "_blank", rel: "noopener noreferrer", dir: "ltr" };
  return h(
    "p",
    { class: "host-note card" },
    h("bdi", { class: "grow" }, note.text),
    " ",
    note.link && h("a", { class: "button", ...away }, new URL(note.link).hostname),
  );
}
