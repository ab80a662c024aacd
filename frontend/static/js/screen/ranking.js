/** A table of places that fills the screen: the league, the night so far, or a game's leaders. */

import { colourOf } from "../lib/colours.js";
import { fill, gettext, ngettext } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { lettered } from "./words.js";

/**
 * @typedef {object} Rank
 * @property {string} [player] Not for a team.
 * @property {number} place
 * @property {string} name
 * @property {string} figure
 * @property {string} [amount]
 * @property {number} [climb] Places gained. A fall is negative.
 * @property {boolean} [newcomer]
 * @property {boolean} [crown]
 */

/** @type {<Row>(rows: Row[], most: number) => Row[][]} */
export function inEvenParts(rows, most) {
  const length = Math.ceil(rows.length / most);
  const size = Math.ceil(rows.length / length);
  return Array.from({ length }, (_, part) => rows.slice(part * size, (part + 1) * size));
}

/** @param {{title: string, rows: Rank[], columnRows: number, notes: unknown[]}} props */
export function Ranking({ title, rows, columnRows, notes }) {
  const columns = inEvenParts(rows, columnRows);
  const amounts = Math.max(0, ...rows.map(({ amount }) => (amount ? lettered(amount)["--letters"] : 0)));
  const footer = notes.filter(Boolean).join(" · ");
  return h(
    "section",
    { class: "tv-main tv-ranking chalk" },
    h("h2", { class: "one-line", style: lettered(title) }, h("bdi", null, title)),
    h(
      "div",
      { style: { "--columns": columns.length, "--rows": columns[0].length, "--amounts": amounts } },
      columns.map((some) => h("ol", null, some.map(line))),
    ),
    h("p", { class: "one-line", style: lettered(footer) }, footer),
  );
}

/** @param {Rank} rank */
const line = ({ player, place, name, figure, amount, climb = 0, newcomer, crown }) =>
  h(
    "li",
    {
      key: player ?? name,
      "data-player": player,
      style: { "--colour": player && colourOf(player), "--climb": climb },
    },
    h("b", { class: "place" }, crown && crownMark(), place),
    h("bdi", { class: "fitted", style: lettered(name) }, name),
    h("span", null, newcomer ? h("small", null, gettext("new")) : movement(climb)),
    h("strong", null, figure),
    amount !== undefined && h("span", { class: "amount" }, amount),
  );

export const crownMark = () => h("i", { class: "crown", role: "img", "aria-label": gettext("First place") });

/** @param {number} places */
export const movement = (places) =>
  places !== 0 &&
  h("small", { class: places > 0 ? "good" : "bad" }, places > 0 ? "▲" : "▼", Math.abs(places));

/** @param {{name: string, climb?: number}[]} rows */
export function climberLine(rows) {
  const [{ name = "", climb: count = 0 } = {}] = [...rows].sort((a, b) => (b.climb ?? 0) - (a.climb ?? 0));
  const words = ngettext("%(name)s climbs %(count)s place", "%(name)s climbs %(count)s places", count);
  return count > 0 ? fill(words, { name, count }) : "";
}
