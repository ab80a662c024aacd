import { button, useShare } from "../lib/controls.js";
import { fill, gettext } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { address } from "./context.js";

/** @param {{table: import("./context.js").Table}} props */
export function Invite({ table: { state, site, hosting } }) {
  const { share, shown, news } = useShare(gettext("Link copied."), gettext("Copy the selected link."));
  const url = (site ?? location.origin) + address(state);

  const onTv = hosting && state.settings.format.play === "together" && !state.offers.slow;
  const alt = fill(gettext("QR code for %(url)s"), { url });
  const unreachable = gettext(
    "Phones cannot reach this server: it is on no network, or listens only to this computer.",
  );
  return h(
    "div",
    { class: "invite wood" },
    h(
      "div",
      { class: "baize row" },
      site && h("img", { src: address(state, "qr.svg"), alt, width: 132, height: 132 }),
      h(
        "div",
        { class: "stack grow" },
        h("p", null, gettext("Table code"), h("strong", { class: "code" }, state.code)),
        button("share" in navigator ? gettext("Share the link") : gettext("Copy the link"), () =>
          share({ title: "Shutbox", url }),
        ),
      ),
      h("p", { class: "url", ref: shown }, url),
      h("p", { class: "url", role: "status" }, news),
      onTv &&
        h(
          "p",
          { class: "url" },
          fill(gettext("To show every box on a TV, open %(url)s there."), { url: `${url}/tv` }),
        ),
      !site && h("p", null, unreachable),
    ),
  );
}
