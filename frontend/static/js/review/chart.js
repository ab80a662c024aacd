/** Each seat's chances as chalk lines: over the whole game, or over the round if rounds stand alone. */

import { gettext, percent } from "../lib/i18n.js";
import { h, useMemo } from "../lib/preact.js";
import { chanceTitle, nameIn } from "./words.js";

/** @import {Step} from "./types.js" */

const WIDTH = 400;
const HEIGHT = 200;
const MARGIN = { left: 40, right: 8, top: 10, bottom: 10 };
// More colours than this cannot be told apart. The stylesheet gives each a dash of its own too.
const COLOURS = 8;

/** @type {(chance: number) => number} */
const yOf = (chance) => MARGIN.top + (1 - chance) * (HEIGHT - MARGIN.top - MARGIN.bottom);

/** @type {(index: number, count: number) => number} */
const xOf = (index, count) =>
  MARGIN.left + (index / Math.max(count - 1, 1)) * (WIDTH - MARGIN.left - MARGIN.right);

/** @param {import("./types.js").StepProps} props */
export function Chart({ record, review, at, onStep }) {
  const { round, chances } = review.steps[at];
  const shown = review.measure === "game" ? null : round;
  const { first, count, seats, drawing } = useMemo(() => plot(review, shown), [review, shown]);

  /** @param {PointerEvent} event */
  function point(event) {
    if (!event.buttons) return;
    const frame = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    const x = ((event.clientX - frame.left) / frame.width) * WIDTH;
    const share = (x - MARGIN.left) / (WIDTH - MARGIN.left - MARGIN.right);
    onStep(first + Math.round(Math.min(Math.max(share, 0), 1) * (count - 1)));
  }

  const x = xOf(at - first, count);
  const label = gettext("A chart of the chances. The list below gives them at the chosen step.");
  return h(
    "div",
    { class: "chart chalk" },
    h("h2", null, chanceTitle(review, round)),
    h(
      "svg",
      {
        viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
        role: "img",
        "aria-label": label,
        onPointerDown: point,
        onPointerMove: point,
      },
      drawing,
      h("line", { class: "chart-cursor", x1: x, x2: x, y1: 0, y2: HEIGHT }),
    ),
    h(
      "ul",
      { class: "chart-key" },
      seats.map(({ player, look }) =>
        h(
          "li",
          null,
          h("svg", { viewBox: "0 0 26 6", "aria-hidden": true }, h("path", { class: look, d: "M0 3H26" })),
          h("bdi", null, nameIn(record, player)),
          h("span", null, percent(chances[player] ?? 0)),
        ),
      ),
    ),
    h("p", { class: "chart-note" }, gettext("A ring marks a costly choice.")),
  );
}

/**
 * @param {import("./types.js").Review} review
 * @param {number | null} round Null for the whole game.
 */
function plot(review, round) {
  const steps = review.steps.filter((step) => round === null || step.round === round);
  const seats = seatStyles(review, steps);
  const xs = steps.map((_, index) => xOf(index, steps.length).toFixed(1));
  const grid = [0, 0.25, 0.5, 0.75, 1].map((chance) => [
    h("path", { class: "chart-grid", d: `M${MARGIN.left} ${yOf(chance)}H${WIDTH}` }),
    h("text", { x: MARGIN.left - 6, y: yOf(chance) + 4 }, percent(chance)),
  ]);
  const roundEnds = steps.map(
    (step, index) =>
      index > 0 &&
      step.round !== steps[index - 1].round &&
      h("path", { class: "chart-grid", d: `M${xs[index]} ${yOf(0)}V${yOf(1)}` }),
  );
  const lines = seats.map(({ player, look }) => {
    const points = steps.map((step, index) => `${xs[index]},${yOf(step.chances[player] ?? 0).toFixed(1)}`);
    return h("polyline", { class: look, points: points.join(" ") });
  });
  const coloured = new Set(seats.slice(0, COLOURS).map(({ player }) => player));
  const rings = steps.map(
    ({ mistake, chances, player }, index) =>
      mistake &&
      coloured.has(player) &&
      h("circle", { class: "chart-ring", cx: xs[index], cy: yOf(chances[player] ?? 0), r: 4 }),
  );
  const drawing = h("g", null, grid, roundEnds, lines, rings);
  return { first: review.steps.indexOf(steps[0]), count: steps.length, seats, drawing };
}

/**
 * Assigns the lines' colours. At a small table each seat has its own; at a big one, only the top contenders.
 * @type {(review: import("./types.js").Review, steps: Step[]) => {player: string, look: string}[]}
 */
function seatStyles(review, steps) {
  /** @type {Map<string, number>} */
  const peaks = new Map();
  for (const [player, chance] of steps.flatMap((step) => Object.entries(step.chances))) {
    peaks.set(player, Math.max(peaks.get(player) ?? 0, chance));
  }
  const players = [...new Set([...review.accounts.map(({ player }) => player), ...peaks.keys()])];
  if (players.length > COLOURS) players.sort((a, b) => (peaks.get(b) ?? 0) - (peaks.get(a) ?? 0));
  return players
    .map((player, place) => ({ player, look: `chart-line line-${place < COLOURS ? place : "rest"}` }))
    .filter(({ player }) => peaks.has(player));
}
