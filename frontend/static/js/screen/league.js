/** The season's league, with who moved on the latest night. */

import { api } from "../lib/api.js";
import { colourOf } from "../lib/colours.js";
import { fill, gettext, ngettext, number } from "../lib/i18n.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { lettered } from "./words.js";

/**
 * @typedef {{place: number, player?: string, name: string, points: number, before: number | null}} Row
 * @typedef {{asked: boolean, season: {number: number, name: string}, nights: number, rows: Row[], teams: Row[]}} League
 * @typedef {{league: League, rows: Row[], ofTeams: boolean}} Page
 */

const COLUMN_ROWS = 7;
const PAGE_ROWS = 2 * COLUMN_ROWS;
const MOST_ROWS = 5 * PAGE_ROWS;
const NEWS = [
  "synced",
  "game_ended",
  "season_started",
  "season_changed",
  "team_set",
  "results_imported",
  "import_taken_back",
  "merged",
  "renamed",
  "forgotten",
];

/**
 * The league's pages, of which there are none unless the table keeps a league and has played in it.
 * @param {import("../table/store.js").TableStore} store
 * @returns {Page[]}
 */
export function useLeague(store) {
  const [league, setLeague] = useState(/** @type {League | null} */ (null));
  useEffect(() => {
    let asked = 0;
    function ask() {
      const mine = ++asked;
      const keep = (/** @type {League | null} */ answer) => mine === asked && setLeague(answer);
      api(`/tables/${store.latest?.code}/league`).then(keep, () => keep(null));
    }
    ask();
    return store.on("cue", ({ type }) => NEWS.includes(type) && ask());
  }, [store]);
  if (!league?.asked) return [];
  return [league.rows, league.teams].flatMap((all) =>
    inEvenParts(all.slice(0, MOST_ROWS), PAGE_ROWS).map((rows) => ({
      league,
      rows,
      ofTeams: all === league.teams,
    })),
  );
}

/** @type {(rows: Row[], most: number) => Row[][]} */
function inEvenParts(rows, most) {
  const length = Math.ceil(rows.length / most);
  const size = Math.ceil(rows.length / length);
  return Array.from({ length }, (_, part) => rows.slice(part * size, (part + 1) * size));
}

/** @param {Page} props */
export function LeagueTable({ league, rows, ofTeams }) {
  const { season, nights } = league;
  const columns = inEvenParts(rows, COLUMN_ROWS);
  const title = season.name || fill(gettext("Season %(number)s"), { number: season.number });
  const climb = (/** @type {Row} */ row) => (row.before ?? row.place) - row.place;
  const [climber] = (ofTeams ? league.teams : league.rows)
    .filter((row) => climb(row) > 0)
    .sort((a, b) => climb(b) - climb(a));
  const after = fill(ngettext("After %(count)s night", "After %(count)s nights", nights), { count: nights });
  const climbed =
    climber &&
    fill(ngettext("%(name)s climbs %(count)s place", "%(name)s climbs %(count)s places", climb(climber)), {
      name: climber.name,
      count: climb(climber),
    });
  /** @param {Row} row */
  const line = (row) =>
    h(
      "li",
      { style: row.player && { "--colour": colourOf(row.player) } },
      h("b", null, row.place),
      h("bdi", { class: "fitted", style: lettered(row.name) }, row.name),
      movement(climb(row), row.before === null && nights > 1),
      h("strong", null, number(row.points, 1)),
    );
  return h(
    "section",
    { class: "tv-main tv-league chalk" },
    h(
      "h2",
      { class: "one-line" },
      ofTeams ? fill(gettext("%(season)s: the teams"), { season: title }) : h("bdi", null, title),
    ),
    h(
      "div",
      { style: { "--columns": columns.length, "--rows": columns[0].length } },
      columns.map((some) => h("ol", null, some.map(line))),
    ),
    h("p", { class: "one-line" }, [after, climbed].filter(Boolean).join(" · ")),
  );
}

/** @type {(places: number, newcomer: boolean) => import("preact").ComponentChild} */
function movement(places, newcomer) {
  if (!places) return h("small", null, newcomer && gettext("new"));
  return h("small", { class: places > 0 ? "good" : "bad" }, places > 0 ? "▲" : "▼", Math.abs(places));
}
