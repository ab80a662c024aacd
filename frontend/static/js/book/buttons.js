import { button } from "../lib/controls.js";
import { gettext } from "../lib/i18n.js";

export const Print = () => button(gettext("Print"), () => print(), "", { id: "print" });
