/** The chalkboard of standings. A table too big for it is shown a page at a time. */

import { Rope } from "../board/scoreboard.js";
import { fill, gettext } from "../lib/i18n.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { columnsOf, linesOf } from "./lines.js";
import { boardTitle } from "./words.js";

const MOST_ROWS = 15;
const PAGE_MS = 6000;

/** @param {number} pages */
function useTurningPage(pages) {
  const [turns, setTurns] = useState(0);
  useEffect(() => {
    if (pages < 2) return;
    const timer = setInterval(() => setTurns((count) => count + 1), PAGE_MS);
    return () => clearInterval(timer);
  }, [pages]);
  return turns % pages;
}

/** @param {import("./words.js").Shown} props */
export function Board({ view, state }) {
  const lines = linesOf({ view, state });
  const columns = columnsOf({ view, state });
  const pages = Math.max(Math.ceil(lines.length / MOST_ROWS), 1);
  const rows = Math.max(Math.ceil(lines.length / pages), 1);
  const first = useTurningPage(pages) * rows;
  const page = lines.slice(first, first + rows);

  const cells = columns.map(({ cell }) => lines.map(cell));
  const figures = cells.reduce(
    (sum, column) => sum + Math.max(4, ...column.map((text) => text.length + 1)),
    1,
  );
  const heading = h(
    "tr",
    null,
    h("th", { scope: "col" }, gettext("Player")),
    columns.map(({ title }) => h("th", { scope: "col" }, title)),
  );
  const body = page.map(({ player, note, up, out, best }, row) =>
    h(
      "tr",
      { key: player.id, class: up ? "up" : out ? "out" : best ? "best" : "", "data-player": player.id },
      h(
        "th",
        { scope: "row" },
        h(
          "span",
          { class: "tv-name" },
          h("bdi", { class: "one-line" }, player.name),
          note && h("small", null, note),
        ),
      ),
      columns.map(({ kind }, column) => h("td", { "data-column": kind }, cells[column][first + row])),
    ),
  );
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
    h("h2", { class: "one-line" }, boardTitle({ view, state })),
    h(
      "table",
      { style: { "--rows": rows, "--figures": figures } },
      h("thead", null, heading),
      h("tbody", null, body),
    ),
    state.settings.format.kind === "tug" && h(Rope, { view, state }),
    footer && h("footer", null, footer),
  );
}
