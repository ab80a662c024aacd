import { fill, gettext, list } from "../lib/i18n.js";
import { h } from "../lib/preact.js";

/**
 * @typedef {object} TilesProps
 * @property {number} count
 * @property {number[]} open
 * @property {number[] | null} [payable] The tiles that can be tapped now. The others are dimmed.
 * @property {number[]} [picked]
 * @property {number[]} [hinted]
 * @property {(tile: number) => void} [onPick] Without it the tiles are a picture, not buttons.
 */

/** @param {TilesProps} props */
export function Tiles(props) {
  const { count, open, onPick } = props;
  const picture = open.length
    ? fill(gettext("Open tiles: %(tiles)s"), { tiles: list(open, "unit") })
    : gettext("Every tile is shut");
  return h(
    "div",
    {
      class: "tiles",
      "data-count": count,
      style: { "--count": count, "--half": Math.ceil(count / 2) },
      role: onPick ? "group" : "img",
      "aria-label": onPick ? gettext("Tiles") : picture,
    },
    Array.from({ length: count }, (_, index) => drawTile(index + 1, props)),
  );
}

/** @type {(tile: number, props: TilesProps) => import("preact").ComponentChild} */
function drawTile(tile, { open, payable, picked = [], hinted = [], onPick }) {
  const marks = {
    tile: true,
    shut: !open.includes(tile),
    payable: payable?.includes(tile),
    idle: payable && !payable.includes(tile),
    picked: picked.includes(tile),
    hinted: hinted.includes(tile),
  };
  const names = Object.entries(marks).flatMap(([name, on]) => (on ? [name] : []));
  const look = { class: names.join(" "), "data-tile": tile };
  const parts = [
    h("span", { class: "tile-ghost", "data-number": tile }),
    h(
      "span",
      { class: "flap" },
      h("span", { class: "flap-face" }, h("span", { class: "flap-number" }, tile)),
    ),
  ];
  if (!onPick) return h("span", look, parts);
  const usable = payable === undefined || marks.payable === true;
  return h(
    "button",
    {
      ...look,
      type: "button",
      "aria-label": fill(marks.shut ? gettext("Tile %(tile)s, shut") : gettext("Tile %(tile)s, open"), {
        tile,
      }),
      "aria-pressed": marks.picked,
      // A disabled button would drop the keyboard's focus as the tile goes down.
      "aria-disabled": !usable,
      tabIndex: usable ? 0 : -1,
      onClick: () => usable && onPick(tile),
    },
    parts,
  );
}
