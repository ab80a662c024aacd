import { h } from "../lib/preact.js";
import { loadStylesheet } from "../lib/stylesheet.js";

loadStylesheet("night");

/**
 * The host's note. Its link shows where it leads, since the words are the host's own.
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
