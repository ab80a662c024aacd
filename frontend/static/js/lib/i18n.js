/** Django's JavaScript catalogue, as a module. The names are the ones that makemessages looks for. */

const { django } = /** @type {any} */ (globalThis);

/** @type {(message: string) => string} */
export const gettext = (message) => django.gettext(message);

/** @type {(one: string, many: string, count: number) => string} */
export const ngettext = (one, many, count) => django.ngettext(one, many, count);

/** @type {(context: string, message: string) => string} */
export const pgettext = (context, message) => django.pgettext(context, message);

export const language = document.documentElement.lang || "en";

/**
 * Fill each %(name)s of a message.
 * @type {(message: string, values: Record<string, string | number>) => string}
 */
export const fill = (message, values) => message.replace(/%\((\w+)\)s/g, (_, name) => String(values[name]));

/** @type {(items: (string | number)[]) => string} */
export const list = (items) =>
  new Intl.ListFormat(language === "en" ? "en-GB" : language).format(items.map(String));

/** @type {(value: number, places?: number) => string} */
export const number = (value, places = 0) =>
  value.toLocaleString(language, { maximumFractionDigits: places });

/** @type {(share: number, places?: number) => string} */
export const percent = (share, places = 0) =>
  share.toLocaleString(language, {
    style: "percent",
    minimumFractionDigits: places,
    maximumFractionDigits: places,
  });
