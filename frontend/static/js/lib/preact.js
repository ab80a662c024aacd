/** Preact by its path: a bare name needs an import map, which older phones and TVs lack. */

import { render as draw, options } from "../../vendor/preact/preact.js";
import { untranslated, watch } from "./translator.js";

export * from "../../vendor/preact/hooks.js";
export * from "../../vendor/preact/preact.js";

options.debounceRendering = (redraw) => queueMicrotask(() => untranslated(redraw));

export function render(tree, root) {
  untranslated(() => draw(tree, root));
  watch(root);
}
