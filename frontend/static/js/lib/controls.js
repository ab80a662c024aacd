import { h, useRef, useState } from "./preact.js";

/**
 * @param {import("preact").ComponentChildren} label
 * @param {(() => unknown) | null} onClick Null while it cannot be used. It can still hold the focus.
 * @param {string} [look]
 * @param {Record<string, unknown>} [attributes]
 */
export const button = (label, onClick, look = "", attributes = {}) =>
  h(
    "button",
    {
      type: "button",
      class: `button ${look}`,
      "aria-disabled": !onClick,
      onClick: () => onClick?.(),
      ...attributes,
    },
    label,
  );

/** @type {(label: string, href: string) => import("preact").ComponentChild} */
export const link = (label, href) => h("a", { class: "button", href }, label);

/** @type {(onSubmit: () => void) => (event: Event) => void} */
export const submitting = (onSubmit) => (event) => {
  event.preventDefault();
  onSubmit();
};

/**
 * Plain http has neither the share sheet nor the clipboard, so there the text of `shown` is selected and copied.
 * @param {string} copied
 * @param {string} selected What is said if the browser will not copy it.
 */
export function useShare(copied, selected) {
  const [news, setNews] = useState("");
  const shown = useRef(/** @type {HTMLParagraphElement | null} */ (null));
  /** @param {ShareData} what */
  function share(what) {
    if (navigator.share) return navigator.share(what).catch(() => {});
    if (shown.current) getSelection()?.selectAllChildren(shown.current);
    setNews(document.execCommand("copy") ? copied : selected);
  }
  return { share, shown, news };
}
