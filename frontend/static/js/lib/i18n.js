/** Django's JavaScript catalogue, as a module. The names are the ones that makemessages looks for. */

const { django } = /** @type {any} */ (globalThis);

/** @type {(message: string) => string} */
export const gettext = (message) => django.gettext(message);

/** @type {(one: string, many: string, count: number) => string} */
export const ngettext = (one, many, count) => django.ngettext(one, many, count);

/** @type {(context: string, message: string) => string} */
export const pgettext = (context, message) => django.pgettext(context, message);

export const language = document.documentElement.lang;

/** The locale for numbers. It forces Latin digits, as on the tiles, since browsers differ for Arabic. */
export const FIGURES = `${language}-u-nu-latn`;

/** One language can have several ways to write a date, and the browser knows which is the reader's. */
const regional = navigator.languages.find((locale) =>
  new RegExp(`^${language.slice(0, 2)}-[A-Z]{2}$`).test(locale),
);

/** The locale for dates and times, with Latin digits too. */
export const DATES = `${regional ?? language}-u-nu-latn`;

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufefc\u{1e800}-\u{1efff}]/u;

/**
 * What `<bdi>` does, for plain text: a name cannot reorder the words and figures around it.
 * @param {string} text
 */
export const isolate = (text) =>
  document.dir === "rtl" || RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text;

/** @param {string | number} value */
const inserted = (value) => (typeof value === "string" ? isolate(value) : String(value));

/**
 * Fill each %(name)s of a message.
 * @type {(message: string, values: Record<string, string | number>) => string}
 */
export const fill = (message, values) => message.replace(/%\((\w+)\)s/g, (_, name) => inserted(values[name]));

/** @type {(items: (string | number)[], type?: Intl.ListFormatType) => string} */
export const list = (items, type = "conjunction") =>
  new Intl.ListFormat(language, { type }).format(items.map(inserted));

/**
 * The notes beside a name, such as "you, host", less those that do not apply. `Intl.ListFormat` would put an
 * "and" between them in most languages, as if they were two people.
 * @param {unknown[]} notes
 */
export const remarks = (notes) =>
  notes.filter(Boolean).map(String).map(isolate).join(pgettext("between notes beside a name", ", "));

/** @type {(value: number, places?: number) => string} */
export const number = (value, places = 0) => value.toLocaleString(FIGURES, { maximumFractionDigits: places });

/** @type {(share: number, places?: number) => string} */
export const percent = (share, places = 0) =>
  share.toLocaleString(FIGURES, {
    style: "percent",
    minimumFractionDigits: places,
    maximumFractionDigits: places,
  });

/** @type {Promise<unknown> | undefined} */
let whole;

/**
 * Loads the full message catalogue. The table page starts with only the messages of its static imports. Await
 * this before a dynamic import, since a module may translate as it loads.
 */
export function wholeCatalogue() {
  whole ??= new Promise((resolve) => {
    const src = document.querySelector("script[data-whole]")?.getAttribute("data-whole");
    if (!src || language.startsWith("en")) return resolve(null);
    // If it fails to load, carry on: the untranslated messages are in English.
    document.head.append(
      Object.assign(document.createElement("script"), { src, onload: resolve, onerror: resolve }),
    );
  });
  return whole;
}
