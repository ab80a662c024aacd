/** The uploaded sheet, marked with how each row and column is read. Tapping a heading changes that. */

import { button } from "../lib/controls.js";
import { paragraph } from "../lib/elements.js";
import { fill, gettext, number } from "../lib/i18n.js";
import { h, useEffect, useRef, useState } from "../lib/preact.js";
import { Sheet } from "../lib/sheet.js";
import { Check, SelectField } from "../settings/fields.js";

/**
 * @import {ComponentChildren as Children} from "preact"
 * @import {MappingChange, SheetLine, SheetPage, SheetPreview} from "../../../schemas"
 * @typedef {(changes: MappingChange[]) => void} OnChange
 * @typedef {(view: {tab?: string, page?: number}) => void} OnView
 */

/** @type {Record<SheetLine["role"], string>} */
const ROLES = {
  names: gettext("Names"),
  dates: gettext("Dates"),
  scores: gettext("Scores"),
  teams: gettext("Teams"),
  games: gettext("Games"),
  headings: gettext("Headings"),
  left_out: gettext("Left out"),
};

const ENCODINGS = [
  ["utf-8", "Unicode"],
  ["cp1252", gettext("Western European")],
  ["cp1250", gettext("Central European")],
  ["cp1251", gettext("Cyrillic")],
  ["cp1256", gettext("Arabic")],
  ["cp1253", gettext("Greek")],
  ["cp1254", gettext("Turkish")],
  ["cp1255", gettext("Hebrew")],
  ["cp1257", gettext("Baltic")],
  ["mac-roman", "Mac"],
  ["cp850", "DOS"],
];

/** @param {SheetLine} line */
const titleOf = ({ name }) =>
  fill(/\d/.test(name) ? gettext("Row %(line)s") : gettext("Column %(line)s"), { line: name });

/**
 * @param {{preview: SheetPreview, page: SheetPage, waiting: boolean, onChange: OnChange, onView: OnView,
 *   children?: Children}} props `children` are further controls.
 */
export function MarkedSheet({ preview, page, waiting, onChange, onView, children }) {
  const [line, setLine] = useState(/** @type {SheetLine | null} */ (null));
  const { tabs, question, encoding } = preview;
  /** @type {(path: string[], value: unknown) => void} */
  function say(path, value) {
    onView({ tab: page.tab, page: page.number });
    onChange([{ path, value }]);
  }
  /** @param {string} role */
  function mark(role) {
    if (line) say(["tabs", page.tab, "lines", line.name], role);
    setLine(null);
  }
  const isRead = tabs.some((tab) => tab.name === page.tab && tab.read);
  return h(
    "section",
    { id: "marked", class: "card stack", "aria-labelledby": "marked-title", "aria-busy": waiting },
    h("h2", { id: "marked-title" }, gettext("Your sheet")),
    tabs.length > 1 && h(Tabs, { tabs, shown: page.tab, onView }),
    (tabs.length > 1 || !isRead) &&
      h(Check, {
        label: gettext("Read this tab"),
        value: isRead,
        onChange: (on) => say(["tabs", page.tab, "read"], on ? "together" : "left_out"),
      }),
    isRead &&
      paragraph(gettext("Tap the edge of a row or a column to change how it is read."), "small muted"),
    h(Cells, {
      page,
      asked: question?.tab === page.tab ? question.cell : null,
      onTap: isRead ? setLine : null,
    }),
    page.pages > 1 && h(Pages, { page, onView }),
    encoding &&
      h(SelectField, {
        label: gettext("Encoding"),
        note: gettext("If a name is spelt wrongly, try another."),
        options: ENCODINGS,
        value: encoding,
        onChange: (value) => say(["encoding"], value),
      }),
    h("div", { class: "row import-controls" }, children),
    line &&
      h(
        Sheet,
        { title: titleOf(line), onClose: () => setLine(null) },
        h(
          "div",
          { class: "import-answers" },
          Object.entries(ROLES).map(([role, words]) =>
            button(words, () => mark(role), `as-${role}`, { "aria-pressed": role === line.role }),
          ),
        ),
      ),
  );
}

/** @param {{tabs: SheetPreview["tabs"], shown: string, onView: OnView}} props */
function Tabs({ tabs, shown, onView }) {
  const buttons = tabs.map(({ name, read }) =>
    button(
      [h("bdi", null, name), !read && h("small", null, ROLES.left_out)],
      () => onView({ tab: name }),
      "",
      { "aria-pressed": name === shown },
    ),
  );
  return h("div", { class: "row import-tabs", role: "group", "aria-label": gettext("Tabs") }, buttons);
}

/** @param {{page: SheetPage, onView: OnView}} props */
function Pages({ page: { tab, number: shown, pages }, onView }) {
  const turn = (/** @type {number} */ page) =>
    page < 1 || page > pages ? null : () => onView({ tab, page });
  const place = fill(gettext("%(page)s of %(pages)s"), { page: number(shown), pages: number(pages) });
  return h(
    "div",
    { class: "row import-pages" },
    button(gettext("Earlier rows"), turn(shown - 1)),
    h("span", { class: "small muted" }, place),
    button(gettext("Later rows"), turn(shown + 1)),
  );
}

/** @param {{page: SheetPage, asked: string | null, onTap: ((line: SheetLine) => void) | null}} props */
function Cells({ page: { rows, columns, cells, roles, tab, number: shown }, asked, onTap }) {
  const box = useRef(/** @type {HTMLDivElement | null} */ (null));
  // Scroll only the sheet's container to the cell, not the page, so that the question stays in sight.
  useEffect(() => {
    const [around, cell] = [box.current, box.current?.querySelector(".asked")];
    if (!around || !cell) return around?.scrollTo(0, 0);
    const [outer, inner] = [around.getBoundingClientRect(), cell.getBoundingClientRect()];
    const left = inner.left + inner.width / 2 - (outer.left + outer.width / 2);
    const top = inner.top + inner.height / 2 - (outer.top + outer.height / 2);
    // Scroll sideways only if the cell is out of view, since the first column usually has the names.
    const fits = around.scrollLeft === 0 && inner.left >= outer.left && inner.right <= outer.right;
    around.scrollBy(fits ? 0 : left, top);
  }, [asked, tab, shown]);

  /** @type {(line: SheetLine, scope: string) => Children} */
  function edge(line, scope) {
    const role = line.hidden
      ? fill(gettext("%(role)s, hidden"), { role: ROLES[line.role] })
      : ROLES[line.role];
    const label = [h("b", null, line.name), " ", h("small", null, role)];
    return h("th", { scope }, button(label, onTap && (() => onTap(line)), `as-${line.role}`));
  }
  /** @type {(row: number, column: number) => Children} */
  function cell(row, column) {
    const [text, role] = [cells[row][column], roles[row][column]];
    const isAsked = columns[column].name + rows[row].name === asked;
    const shownText = h("bdi", null, text);
    return h(
      "td",
      { class: `${text ? `as-${role}` : ""} ${isAsked ? "asked" : ""}` },
      text && role === "left_out" ? h("s", null, shownText) : shownText,
    );
  }
  const body = rows.map((line, row) =>
    h(
      "tr",
      { key: line.name },
      edge(line, "row"),
      columns.map((_, column) => cell(row, column)),
    ),
  );
  const head = h(
    "tr",
    null,
    h("td", null),
    columns.map((line) => edge(line, "col")),
  );
  return h(
    "div",
    { ref: box, class: "import-cells" },
    h("table", { "aria-labelledby": "marked-title" }, h("thead", null, head), h("tbody", null, body)),
  );
}
