/** The oldest browsers that Shutbox serves, and what MDN's compatibility data says that they lack. */

import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

export const PHONES = { safari_ios: "15.4", firefox: "102", chrome: "99", samsunginternet_android: "18.0" };
export const BIG_SCREEN = { ...PHONES, chrome: "87" };

/** The pages ask for these before they use them, or lose nothing but polish without them. */
const OPTIONAL = new Set([
  "api.Navigator.share",
  "api.Navigator.userActivation",
  "api.Navigator.vibrate",
  "api.Navigator.wakeLock",
  "api.UserActivation.hasBeenActive",
  "api.WakeLock.request",
  "css.at-rules.page",
  "css.properties.-webkit-tap-highlight-color",
  "css.properties.accent-color",
  "css.properties.align-content.start", // Missing only from flex boxes.
  "css.properties.break-after.avoid",
  "css.properties.cursor",
  "css.properties.overscroll-behavior",
  "css.properties.text-size-adjust",
  "css.properties.text-wrap",
]);

/** A partial implementation counts, except of these. Safari's resolves before the module has run. */
const ALL_OR_NOTHING = new Set(["javascript.operators.await.top_level"]);

const upTo = (version, floor) =>
  Boolean(version) && version.replace("≤", "").localeCompare(floor, "en", { numeric: true }) <= 0;

export const lookUp = (path) => path.split(".").reduce((node, key) => node?.[key], data)?.__compat;

/** Which of the browsers lack the feature at `path`, when it is also written with these prefixes. */
export function lacking(path, browsers, prefixes = []) {
  const feature = lookUp(path);
  if (!feature || OPTIONAL.has(path) || OPTIONAL.has(path.replace(/\.[^.]*$/, ""))) return [];
  const works = (entry, floor) =>
    upTo(entry.version_added, floor) &&
    !upTo(entry.version_removed, floor) &&
    !entry.flags &&
    !entry.alternative_name &&
    !(entry.partial_implementation && ALL_OR_NOTHING.has(path)) &&
    (!entry.prefix || prefixes.includes(entry.prefix));
  return Object.entries(browsers)
    .filter(([name, floor]) => ![feature.support[name]].flat().some((entry) => works(entry, floor)))
    .map(([name, floor]) => `${data.browsers[name].name} ${floor}`);
}
