/**
 * Add a file of css/ to the page. A module that is loaded late awaits this, so it never shows unstyled.
 * @param {string} name
 */
export function loadStylesheet(name) {
  const link = document.createElement("link");
  link.rel = "stylesheet";
  link.href = new URL(`../../css/${name}.css`, import.meta.url).href;
  document.head.append(link);
  return new Promise((resolve) => {
    link.onload = link.onerror = resolve;
  });
}
