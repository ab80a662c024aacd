/** The chalkboard of standings. A table too big for it is shown a page at a time. */

import { Rope } from "../board/scoreboard.js";
import { colourOf } from "../lib/colours.js";
import { tableHead } from "../lib/elements.js";
import { fill, gettext } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { formatOf } from "../rules/formats.js";
import { shownName, sum } from "../table/story.js";
import { columnsOf, linesOf } from "./lines.js";
import { useRotation } from "./moments.js";
import { boardTitle, lettered } from "./words.js";

const MOST_ROWS = 15;
const HEADING_SCALE = 0.7;
const PAGE_MS = 6000;

/** @param {import("./words.js").Shown} props */
export function Board({ view, state }) {
  const lines = linesOf({ view, state });
  const columns = columnsOf({ view, state });
  const pages = Math.max(Math.ceil(lines.length / MOST_ROWS), 1);
  const rows = Math.max(Math.ceil(lines.length / pages), 1);
  const first = useRotation(pages, PAGE_MS) * rows;
  const page = lines.slice(first, first + rows);

  const cells = columns.map(({ cell }) => lines.map(cell));
  const widths = columns.map(({ title }, column) =>
    Math.max(
      4,
      lettered(title)["--letters"] * HEADING_SCALE,
      ...cells[column].map((text) => lettered(text)["--letters"] + 1),
    ),
  );
  const figures = 1 + sum(widths);
  const body = page.map(({ player, note, place, up, out, best }, row) =>
    h(
      "tr",
      {
        key: player.id,
        class: up ? "up" : out ? "out" : best ? "best" : "",
        "data-player": player.id,
        style: { "--colour": colourOf(player.id) },
      },
      h(
        "th",
        { scope: "row" },
        h(
          "span",
          { class: "tv-name" },
          h("b", null, state.game?.over && place),
          h("bdi", { class: "fitted", style: lettered(shownName(player) + note) }, shownName(player)),
          note && h("small", { class: "one-line" }, note),
        ),
      ),
      columns.map(({ kind }, column) => h("td", { "data-column": kind }, cells[column][first + row])),
    ),
  );
  const title = boardTitle({ view, state });
  const footer =
    pages > 1 &&
    fill(gettext("%(first)s to %(last)s of %(count)s"), {
      first: first + 1,
      last: first + page.length,
      count: lines.length,
    });
  return h(
    "section",
    { class: "tv-board chalk" },
    h("h2", { class: "one-line", style: lettered(title) }, title),
    h(
      "table",
      { style: { "--rows": rows, "--figures": figures } },
      tableHead([gettext("Player"), ...columns.map(({ title }) => title)]),
      h("tbody", null, body),
    ),
    formatOf(state.settings).roles && h(Rope, { view, state }),
    footer && h("footer", null, footer),
  );
}
