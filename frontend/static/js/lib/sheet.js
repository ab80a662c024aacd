import { button } from "./controls.js";
import { gettext } from "./i18n.js";
import { h, useId, useLayoutEffect, useRef } from "./preact.js";

/**
 * A modal panel that rises from the foot of a phone. The browser's dialog looks after focus and Escape.
 * @param {{title: string, onClose: () => void, children?: import("preact").ComponentChildren}} props
 */
export function Sheet({ title, onClose, children }) {
  const ref = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const id = useId();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return h(
    "dialog",
    { ref, class: "sheet", "aria-labelledby": id, closedby: "any", onCancel: onClose },
    h("div", { class: "sheet-head" }, h("h2", { id }, title), button(gettext("Close"), onClose, "quiet")),
    h("div", { class: "stack" }, children),
  );
}
