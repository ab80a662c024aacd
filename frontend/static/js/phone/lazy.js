import { button } from "../lib/controls.js";
import { sign } from "../lib/elements.js";
import { gettext, wholeCatalogue } from "../lib/i18n.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { stylesheetsLoaded } from "../lib/stylesheet.js";

/**
 * A component whose code is fetched when it is first wanted.
 * @param {{load: () => Promise<import("preact").ComponentType<any>>, props: object, onClose?: () => void}} props
 */
export function Lazy({ load, props, onClose }) {
  const [loaded, setLoaded] = useState(
    /** @type {{part: import("preact").ComponentType<any> | null} | null} */ (null),
  );
  useEffect(() => {
    wholeCatalogue()
      .then(load)
      .then(
        (part) => stylesheetsLoaded().then(() => setLoaded({ part })),
        () => setLoaded({ part: null }),
      );
  }, [load]);
  if (!loaded) return null;
  if (loaded.part) return h(loaded.part, props);
  // A browser remembers a failed import, so only a reload can try again.
  return h(
    "div",
    { class: "refusal", role: "alert" },
    sign(
      "bad",
      gettext("That part of the page did not load."),
      button(gettext("Reload"), () => location.reload()),
      onClose && button(gettext("Close"), onClose),
    ),
  );
}
