/** @type {Promise<unknown>[]} */
const loading = [];

/**
 * Add a file of css/ to the page, for a module that is loaded late.
 * @param {string} name
 */
export function loadStylesheet(name) {
  const link = document.createElement("link");
  link.rel = "stylesheet";
  link.href = new URL(`../../css/${name}.css`, import.meta.url).href;
  document.head.append(link);
  loading.push(
    new Promise((resolve) => {
      link.onload = link.onerror = resolve;
    }),
  );
}

/** Await this before rendering a lazily loaded module, so that it never shows unstyled. */
export const stylesheetsLoaded = () => Promise.all(loading);
