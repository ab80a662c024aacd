/** The season's league, with who moved on the latest night. */

import { api } from "../lib/api.js";
import { fill, gettext, ngettext, number } from "../lib/i18n.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { climberLine, inEvenParts, Ranking } from "./ranking.js";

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

/** @param {Page} props */
export function LeagueTable({ league, rows, ofTeams }) {
  const { season, nights } = league;
  const title = season.name || fill(gettext("Season %(number)s"), { number: season.number });
  /** @param {Row} row */
  const rank = ({ player, place, name, points, before }) => ({
    player,
    place,
    name,
    figure: number(points, 1),
    climb: (before ?? place) - place,
    newcomer: before === null && nights > 1,
  });
  return h(Ranking, {
    title: ofTeams ? fill(gettext("%(season)s: the teams"), { season: title }) : title,
    rows: rows.map(rank),
    columnRows: COLUMN_ROWS,
    notes: [
      fill(ngettext("After %(count)s night", "After %(count)s nights", nights), { count: nights }),
      climberLine((ofTeams ? league.teams : league.rows).map(rank)),
    ],
  });
}
