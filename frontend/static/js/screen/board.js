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
import { crownMark, movement } from "./ranking.js";
import { boardTitle, kittyLine, lettered, teamsLine } from "./words.js";

const MOST_ROWS = 15;
/** With this many columns a note wraps under its name, so fewer rows fit. */
const NARROW = { columns: 3, rows: 12 };
const HEADING_SCALE = 0.7;
const PAGE_MS = 6000;

/** @type {(lines: number) => number} At most how long it takes to show every page. */
export const readingMs = (lines) => Math.ceil(lines / NARROW.rows) * PAGE_MS;

/** @param {import("./words.js").Shown} props */
export function GameBoard({ view, state }) {
  return h(Board, {
    title: boardTitle({ view, state }),
    lines: linesOf({ view, state }),
    columns: columnsOf({ view, state }),
    notes: [state.game?.over ? kittyLine(state, state.game.net) : teamsLine(state)],
    // Stay on the first page during a round's result, which is too brief for a second.
    firstPage: view.result && !state.game?.over,
    rope: formatOf(state.settings).roles && h(Rope, { view, state }),
  });
}

/**
 * @param {object} props
 * @param {string} props.title
 * @param {import("./lines.js").Line[]} props.lines
 * @param {import("./lines.js").Column[]} props.columns
 * @param {string[]} props.notes
 * @param {boolean} [props.firstPage]
 * @param {import("preact").ComponentChild} [props.rope]
 */
export function Board({ title, lines, columns, notes, firstPage, rope }) {
  const narrow = columns.length >= NARROW.columns;
  const pages = Math.max(Math.ceil(lines.length / (narrow ? NARROW.rows : MOST_ROWS)), 1);
  const rows = Math.max(Math.ceil(lines.length / pages), 1);
  const first = useRotation(firstPage ? 1 : pages, () => PAGE_MS) * rows;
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
  const body = page.map(({ player, note, place, up, out, best, crown, climb = 0 }, row) =>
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
          h("b", { class: "place" }, lines.length > 1 && place),
          h(
            "span",
            { class: narrow ? "stacked" : "" },
            h(
              "bdi",
              { class: "fitted", style: nameRoom(shownName(player) + (narrow ? "" : note), crown, climb) },
              shownName(player),
            ),
            note && h("small", { class: "note" }, note),
          ),
          crown && crownMark(),
          movement(climb),
        ),
      ),
      columns.map(({ kind }, column) => h("td", { "data-column": kind }, cells[column][first + row])),
    ),
  );
  const paging =
    pages > 1 &&
    fill(gettext("%(first)s to %(last)s of %(count)s"), {
      first: first + 1,
      last: first + page.length,
      count: lines.length,
    });
  const footer = [...notes, paging].filter(Boolean).join(" · ");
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
    rope,
    footer && h("footer", { class: "one-line", style: lettered(footer) }, footer),
  );
}

/** @type {(text: string, ...marks: unknown[]) => Record<string, number>} A mark takes the room of three letters. */
const nameRoom = (text, ...marks) => ({
  "--letters": lettered(text)["--letters"] + 3 * marks.filter(Boolean).length,
});
