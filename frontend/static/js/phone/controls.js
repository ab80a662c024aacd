import { h, useRef, useState } from "../lib/preact.js";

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

const ICONS = {
  menu: "M4 6h16M4 12h16M4 18h16",
  sound: "M4 9v6h4l5 4V5L8 9zM16.5 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12",
  muted: "M4 9v6h4l5 4V5L8 9zM17 9.5l5 5M22 9.5l-5 5",
  smile: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M8 14q4 4.5 8 0M9 9v1M15 9v1",
};

/** @param {keyof typeof ICONS} name */
export const icon = (name) =>
  h("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[name] }));
