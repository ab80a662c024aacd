import { h } from "../lib/preact.js";
import { Tiles } from "./tiles.js";

/**
 * The wooden box: a rack of tiles above a baize tray, which holds the children.
 * @param {import("./tiles.js").TilesProps & {children?: import("preact").ComponentChildren}} props
 */
export function Box({ children, ...tiles }) {
  return h("div", { class: "box wood" }, h(Tiles, tiles), h("div", { class: "tray baize" }, children));
}
