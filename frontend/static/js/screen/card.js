/** One seat's box among many: bright while it is in play, and chalked up with its score when it is done. */

import { Box } from "../box/box.js";
import { Dice } from "../box/dice.js";
import { colourOf } from "../lib/colours.js";
import { gettext } from "../lib/i18n.js";
import { h, useMemo } from "../lib/preact.js";
import { placeName } from "../table/story.js";
import { crownMark } from "./ranking.js";
import { lettered } from "./words.js";

/**
 * @typedef {object} CardProps
 * @property {string} id
 * @property {string} name
 * @property {number} count Of tiles in the box.
 * @property {{open: number[], dice: number[] | null, tumbling: number}} box
 * @property {number} [score] Once the turn is over.
 * @property {boolean} [best] It holds the round's best score.
 * @property {boolean} [crown] It is winning the game.
 * @property {boolean} [going] It would go out of the cup as things stand.
 * @property {number} [place] In the game.
 * @property {string} [amount] Won or lost in the game.
 * @property {boolean} [out]
 * @property {string} [note] Undefined where no card has a note, and so none leaves room for one.
 * @property {boolean} [tight] There is no space for the note until it can take the place of the tiles.
 * @property {boolean} [roomy] There is space for a box like the one on a phone.
 */

/**
 * Memoised, since a TV's processor is slow and a move changes only one card.
 * @param {CardProps} props
 */
export const Card = (props) => useMemo(() => draw(props), Object.values(props));

/** @param {CardProps} props */
function draw({ id, name, count, box, score, best, crown, going, place, amount, out, note, roomy, tight }) {
  const done = score !== undefined;
  const standing = place ? placeName(place) : "";
  const words = [standing, note, amount].filter(Boolean).join("  ");
  const chalked = tight && done && words;
  const marks = {
    seat: true,
    done,
    best,
    crowned: crown,
    going,
    out,
    roomy,
    "shut-box": done && !box.open.length,
  };
  const figure = done && h("strong", { class: "seat-score", style: lettered(String(score)) }, score);
  const dice = h(Dice, { dice: box.dice, tumbling: box.tumbling, spent: done });
  return h(
    "div",
    {
      class: Object.entries(marks)
        .flatMap(([mark, on]) => (on ? mark : []))
        .join(" "),
      style: { "--colour": colourOf(id) },
      "data-player": id,
    },
    h(
      "div",
      { class: "seat-band" },
      crown && crownMark(),
      h("bdi", { class: "fitted", style: lettered(name, { bold: true }) }, name),
      !roomy && (figure || flatDice(box)),
    ),
    roomy ? h(Box, { count, open: box.open }, dice, figure) : !chalked && flatTiles(count, box.open),
    (tight ? chalked : note !== undefined) &&
      h(
        "p",
        { class: "seat-note", style: lettered(words) },
        standing && h("b", { class: "place" }, standing),
        note && h("span", null, note),
        amount && h("span", { "data-column": "net" }, amount),
      ),
    out && h("p", { class: "seat-stamp" }, gettext("Out")),
  );
}

/** @param {CardProps["box"]} box */
const flatDice = ({ dice, tumbling }) =>
  dice &&
  h(
    "span",
    { class: tumbling ? "flat-dice rolling" : "flat-dice" },
    dice.map((die) => h("i", { "data-face": tumbling ? undefined : die })),
  );

/** @type {(count: number, open: number[]) => import("preact").ComponentChild} */
export const flatTiles = (count, open) =>
  h(
    "div",
    { class: "flat-tiles", dir: "ltr", style: { "--count": count } },
    Array.from({ length: count }, (_, index) =>
      h("i", { class: open.includes(index + 1) ? "" : "down" }, index + 1),
    ),
  );
