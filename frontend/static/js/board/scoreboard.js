import { fill, gettext, number, percent, pgettext } from "../lib/i18n.js";
import { money } from "../lib/money.js";
import { h } from "../lib/preact.js";
import { progressLine } from "../table/story.js";
import { isStaked, standings } from "./standings.js";

/**
 * @typedef {import("./standings.js").Standing} Standing
 * @typedef {import("../lib/types.js").State} State
 * @typedef {import("../table/store.js").View} View
 * @typedef {{name: string, title: string, cell: (row: Standing) => import("preact").ComponentChild}} Column
 */

/**
 * Rounding must not call a round decided while it is not.
 * @param {number} chance
 */
export function chanceText(chance) {
  if (chance > 1e-9 && chance < 0.01) return `<${percent(0.01)}`;
  return chance > 0.99 && chance < 1 - 1e-9 ? `>${percent(0.99)}` : percent(chance);
}

/** @type {(filled: number, name: string) => import("preact").ComponentChild} */
const gauge = (filled, name) => h("span", { class: name, style: { "--filled": Math.min(filled, 1) } });

/** @type {(view: View, state: State) => Column[]} */
function columns(view, state) {
  const { format, stakes } = state.settings;
  const limit = state.game?.limit;
  /** @type {Column[]} */
  const all = [];
  if (format.kind !== "tug") {
    const title = gettext("Score");
    all.push({
      name: "score",
      title,
      cell: (row) => h("span", { class: row.best ? "ringed" : "" }, row.score ?? "–"),
    });
  }
  if (format.kind === "rounds" && format.rounds !== 1) {
    all.push({ name: "wins", title: pgettext("rounds won", "Won"), cell: (row) => number(row.wins, 2) });
  } else if (format.kind !== "rounds" && format.kind !== "tug") {
    const cell = (/** @type {Standing} */ row) => [
      row.total,
      limit ? gauge(row.total / limit, "gauge") : null,
    ];
    all.push({ name: "total", title: gettext("Total"), cell });
  }
  if (view.chances && !view.result) {
    const mark = view.chances.exact ? "" : "≈";
    const cell = (/** @type {Standing} */ { chance }) =>
      chance === undefined ? "" : mark + chanceText(chance);
    all.push({ name: "chance", title: gettext("Chance"), cell });
  }
  if (isStaked(state)) {
    const cell = (/** @type {Standing} */ row) =>
      money(row.player.balance, stakes, { signed: true, bare: true });
    all.push({ name: "balance", title: gettext("Balance"), cell });
  }
  return all;
}

/** @type {(row: Standing, view: View, state: State) => string} */
function notes({ player, up, next, out, drew, away }, view, { turn, round, settings }) {
  const role = round?.seats[0] === player.id ? gettext("shuts") : gettext("opens");
  return [
    view.you.includes(player.id) && gettext("you"),
    settings.format.kind === "tug" && round && role,
    drew && pgettext("a tied result", "draw"),
    up && turn?.stand_in && gettext("stand-in"),
    next && settings.format.kind !== "tug" && gettext("next"),
    out && gettext("out"),
    player.status === "left" || player.status === "removed"
      ? pgettext("gone", "left")
      : away && gettext("away"),
  ]
    .filter(Boolean)
    .join(", ");
}

/**
 * How far the box has been pulled towards shut, which is the whole score of a tug.
 * @param {{view: View, state: State}} props
 */
export function Rope({ view, state: { turn, settings } }) {
  if (!turn) return null;
  const all = settings.rules.start?.length ?? settings.rules.tiles;
  const open = (view.ending?.open ?? turn.open).length;
  return h(
    "p",
    { class: "rope" },
    h("span", null, fill(gettext("%(count)s open"), { count: open })),
    gauge(1 - open / all, "knot"),
    h("span", null, fill(gettext("%(count)s shut"), { count: all - open })),
  );
}

/** @param {{view: View}} props */
export function Scoreboard({ view }) {
  const { state } = view;
  if (!state?.game) return null;
  const shown = columns(view, state);
  const past = view.result || state.game.over ? state.last_round : null;
  const tug = state.settings.format.kind === "tug";
  const title =
    past && !tug ? fill(gettext("Round %(number)s"), { number: past.number }) : progressLine(state);
  const drawRow = (/** @type {Standing} */ row) =>
    h(
      "tr",
      {
        key: row.player.id,
        "data-player": row.player.id,
        class: row.out ? "out" : "",
        "aria-current": row.up,
      },
      h(
        "th",
        { scope: "row" },
        h("bdi", null, row.player.name),
        " ",
        h("small", null, notes(row, view, state)),
      ),
      shown.map(({ name, cell }) => h("td", { class: name }, cell(row))),
    );
  return h(
    "section",
    { class: "scoreboard chalk", "aria-label": gettext("Scoreboard") },
    tug && h(Rope, { view, state }),
    h(
      "table",
      null,
      h(
        "thead",
        null,
        h(
          "tr",
          null,
          h("th", { scope: "col" }, title),
          shown.map((column) => h("th", { scope: "col" }, column.title)),
        ),
      ),
      h("tbody", null, standings(view).map(drawRow)),
    ),
  );
}
