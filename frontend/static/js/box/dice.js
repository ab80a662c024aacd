import { fill, gettext, list } from "../lib/i18n.js";
import { h } from "../lib/preact.js";

/** Where each face has its pips, on a grid of three by three. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * A cube's faces in the stylesheet's order, with `front` first and opposite faces adding up to seven.
 * @param {number} front
 */
function faces(front) {
  const [right, top] = [1, 2, 3].filter((face) => face !== front && face !== 7 - front);
  return [front, right, top, 7 - top, 7 - right, 7 - front];
}

/** @param {number} face */
function drawFace(face) {
  const pips = PIPS[face - 1].map((cell) =>
    h("span", { class: "pip", style: { gridArea: `${Math.floor(cell / 3) + 1} / ${(cell % 3) + 1}` } }),
  );
  return h("span", { class: "face" }, pips);
}

/**
 * @param {object} props
 * @param {number[] | null} props.dice
 * @param {number} [props.tumbling] For how many ms they are in the air; 0 once they have landed.
 * @param {boolean} [props.spent] The roll has been paid.
 */
export function Dice({ dice, tumbling = 0, spent = false }) {
  if (!dice) return null;
  return h(
    "div",
    {
      class: `dice${tumbling ? " rolling" : spent ? " spent" : ""}`,
      style: { "--tumble": `${tumbling}ms` },
      role: "img",
      "aria-label": tumbling
        ? gettext("The dice are rolling")
        : fill(gettext("Dice: %(dice)s"), { dice: list(dice) }),
    },
    dice.map((die) => h("span", { class: "die" }, h("span", { class: "cube" }, faces(die).map(drawFace)))),
  );
}
