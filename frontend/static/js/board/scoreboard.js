import { colourOf } from "../lib/colours.js";
import { button } from "../lib/controls.js";
import { tableHead } from "../lib/elements.js";
import { fill, gettext, ngettext, number, percent, pgettext, remarks } from "../lib/i18n.js";
import { money } from "../lib/money.js";
import { h, useState } from "../lib/preact.js";
import { formatOf, isOneRound } from "../rules/formats.js";
import { progressLine, shownName } from "../table/story.js";
import { standings } from "./standings.js";

/**
 * @import {State} from "../lib/types.js"
 * @import {View} from "../table/store.js"
 * @import {Standing} from "./standings.js"
 * @typedef {{name: string, title: string, cell: (row: Standing) => import("preact").ComponentChild}} Column
 */

const MOST_ROWS = 8;
const LEADERS = 5;
const LONG_WORD = /\S{13}/;

/**
 * Rounding must not call a game decided while it is not.
 * @param {number} chance
 */
export function chanceText(chance, exact = true) {
  if (chance > 1e-9 && chance < 0.01) return `<${percent(0.01)}`;
  if (chance > 0.99 && chance < 1 - 1e-9) return `>${percent(0.99)}`;
  return exact ? percent(chance) : `≈${percent(chance)}`;
}

/** @type {(filled: number, name: string) => import("preact").ComponentChild} */
const gauge = (filled, name) => h("span", { class: name, style: { "--filled": Math.min(filled, 1) } });

/** @type {(view: View, state: State) => Column[]} */
function columns(view, state) {
  const { game, settings } = state;
  const { tally } = formatOf(settings);
  /** @type {Column[]} */
  const all = [];
  /** @type {(name: string, title: string, cell: Column["cell"]) => void} */
  const add = (name, title, cell) => void all.push({ name, title, cell });
  const [single, { staged }] = [isOneRound(settings), formatOf(settings)];
  const tieBreak = (view.result ? state.last_round : state.round)?.tie_break;
  if (tally && game?.over && single) add("score", gettext("Score"), (row) => row.total || (row.score ?? "–"));
  else if (tally && !game?.over) {
    add("score", single || tieBreak ? gettext("Score") : gettext("This round"), (row) =>
      h("span", { class: row.best ? "ringed" : "" }, row.score ?? "–"),
    );
  }
  if (tally === "wins" && !single) add("wins", pgettext("rounds won", "Won"), (row) => number(row.wins, 2));
  else if (tally === "total" && !single && game?.stage?.rounds !== 1 && !(staged && game?.over)) {
    add("total", gettext("Total"), ({ total }) => [
      total,
      game?.limit ? gauge(total / game.limit, "gauge") : null,
    ]);
  }
  const title = chanceTitle(view, state);
  if (title)
    add("chance", title, ({ chance }) =>
      chance === undefined ? "" : chanceText(chance, view.chances?.exact),
    );
  if (state.offers.ante || settings.stakes.game) {
    add("net", gettext("Up or down"), ({ net }) => money(net, settings.stakes, { signed: true, bare: true }));
  }
  return all;
}

/** @type {(view: View, state: State) => string} Empty where no chances are to be shown. */
function chanceTitle({ chances, result }, { round, settings, offers }) {
  if (!chances || result) return "";
  if (round?.seats.length === 1)
    return settings.solo_goal === "shut" && chances.ofRound ? gettext("Chance to shut the box") : "";
  const decisive = !chances.ofRound || isOneRound(settings) || round?.tie_break || !offers.scored;
  return decisive ? gettext("Chance to win") : gettext("Chance this round");
}

/** @type {(row: Standing, view: View, state: State) => string} */
function notes(
  { player, next, playing, out, going, drew, away },
  view,
  { turn, turns, game, round, settings },
) {
  const { roles } = formatOf(settings);
  const own = turn?.player === player.id ? turn : turns[player.id];
  return remarks([
    view.you.includes(player.id) && gettext("you"),
    round && roles?.[round.seats.indexOf(player.id)],
    (game?.over
      ? game.winners.length > 1 && game.winners.includes(player.id)
      : drew && isOneRound(settings)) && pgettext("a tied result", "draw"),
    own?.stand_in ? gettext("stand-in") : playing && gettext("playing"),
    next && !roles && gettext("next"),
    out ? gettext("out") : going && gettext("going out"),
    player.status === "left" || player.status === "removed"
      ? pgettext("gone", "left")
      : away && gettext("away"),
  ]);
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

/**
 * Of a crowd: the leaders, whoever is at the box or next, and this phone's players.
 * @type {(rows: Standing[], you: string[]) => Standing[]}
 */
function shortList(rows, you) {
  const leaders = rows.filter((row) => row.place || row.playing).slice(0, LEADERS);
  return rows.filter((row) => leaders.includes(row) || row.up || row.next || you.includes(row.player.id));
}

/** @type {(row: Standing, shown: Column[], view: View, state: State) => import("preact").ComponentChild} */
function drawRow(row, shown, view, state) {
  const { id } = row.player;
  const name = shownName(row.player);
  const looks = [row.out && "out", view.you.includes(id) && "own"].filter(Boolean).join(" ");
  const crown = state.game?.over ? gettext("winner") : gettext("leads the game");
  const placed = row.place && Object.keys(state.game?.totals ?? {}).length > 1;
  return h(
    "tr",
    { key: id, "data-player": id, class: looks, "aria-current": row.up },
    h(
      "th",
      { scope: "row" },
      h(
        "span",
        { class: "who" },
        h("span", { class: "place", style: { "--colour": colourOf(id) } }, placed ? row.place : null),
        h(
          "span",
          null,
          h("bdi", { class: LONG_WORD.test(name) ? "long" : "" }, name),
          row.crown && h("span", { class: "crown", role: "img", "aria-label": crown }),
          " ",
          h("small", null, notes(row, view, state)),
        ),
      ),
    ),
    shown.map(({ name, cell }) => h("td", { class: name }, cell(row))),
  );
}

/** @param {{view: View}} props */
export function Scoreboard({ view }) {
  const [whole, setWhole] = useState(false);
  const { state } = view;
  if (!state?.game) return null;
  const shown = columns(view, state);
  const past = view.result ? state.last_round : null;
  const { scored } = state.offers;
  const pastTitle = past?.tie_break ? gettext("Tie-break") : gettext("Round %(number)s");
  const inPlay = past && scored ? fill(pastTitle, { number: past.number }) : progressLine(state);
  const title = state.game.over ? gettext("The game") : inPlay;
  const estimated = shown.some(({ name }) => name === "chance") && !view.chances?.exact;
  const all = standings(view);
  const count = all.length;
  if (!count) return null;
  const par = state.game.standing.par;
  const rows = count > MOST_ROWS && !whole ? shortList(all, view.you) : all;
  const more = fill(ngettext("Show all %(count)s", "Show all %(count)s", count), { count });
  return h(
    "section",
    {
      class: `scoreboard chalk ${count > 1 ? "" : "alone"} ${shown.length > 2 ? "broad" : ""}`,
      "data-columns": shown.length,
      "aria-label": gettext("Scoreboard"),
    },
    !scored && h(Rope, { view, state }),
    h(
      "table",
      null,
      tableHead([title, ...shown.map((column) => column.title)]),
      h(
        "tbody",
        null,
        rows.map((row) => drawRow(row, shown, view, state)),
      ),
    ),
    par !== null &&
      h("small", null, fill(gettext("Places count a round still to play as %(par)s."), { par }), " "),
    estimated && h("small", null, gettext("≈ marks an estimate.")),
    count > MOST_ROWS && button(whole ? gettext("Show fewer") : more, () => setWhole(!whole), "quiet"),
  );
}
