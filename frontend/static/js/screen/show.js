/** Which scene is on: the welcome, one box, everyone's boxes, the podium or the league. */

import { h } from "../lib/preact.js";
import { useRecent } from "../table/store.js";
import { Board } from "./board.js";
import { Head } from "./head.js";
import { LeagueTable, useLeague } from "./league.js";
import { Cheer, Reactions, useRotation } from "./moments.js";
import { Join, Plaques } from "./plaques.js";
import { hasPodium, Podium } from "./podium.js";
import { SoundButton } from "./sound.js";
import { Stage } from "./stage.js";
import { Wall } from "./wall.js";
import { Arrivals, Welcome } from "./welcome.js";

/** The last boxes stay up this long before the podium. */
const LAST_LOOK_MS = 3500;
const SLIDE_MS = 12_000;
/** A cheer hides the headline, and a big crowd shuts a box every second. Crowns mark the rest. */
const MOST_CHEERS = 5;
const WIDE = ["wall", "league"];

/** @param {import("../lib/types.js").TableEvent} cue */
const endsGame = (cue) => cue.type === "game_ended" && !cue.early;

/** @param {import("./words.js").Live & {site: string}} props */
export function Show({ store, view, state: now, site }) {
  const { game } = now;
  const state = game?.over ? { ...now, settings: game.settings } : now;
  const live = { store, view: { ...view, state }, state };
  const leaguePages = useLeague(store);
  const lastLook = useRecent(store, endsGame, LAST_LOOK_MS).length > 0;
  const between = !game || (game.over && !lastLook);
  const leaguePage = leaguePages[useRotation(between ? 1 + leaguePages.length : 1, SLIDE_MS) - 1];
  const together = Object.keys(view.boxes).length > 0;
  const shutBoxes = Object.values(view.boxes).filter(({ open }) => !open.length).length;
  const join = h(Join, { state, site });
  const side = game ? h(Board, live) : h(Arrivals, { state });
  /** @param {import("preact").ComponentChild} main */
  const framed = (main) => [main, h("div", { class: "tv-foot" }, h(Plaques, live), join), side];

  /** @returns {[string, import("preact").ComponentChildren]} */
  function scene() {
    if (leaguePage) return ["league", [h("div", { class: "tv-foot" }, join), h(LeagueTable, leaguePage)]];
    if (!game) return ["welcome", [h(Welcome, { state, join }), side]];
    if (between && hasPodium(state)) return ["podium", framed(h(Podium, { state }))];
    if (!together || game.early) return ["box", framed(h(Stage, live))];
    const corner = h("div", { class: "tv-foot" }, !view.result && !game.over && h(Plaques, live), join);
    return ["wall", [corner, h(Wall, live)]];
  }
  const [name, parts] = scene();
  return h(
    "div",
    { class: WIDE.includes(name) ? "tv wide" : "tv", "data-status": view.status, "data-scene": name },
    h(Head, { ...live, league: name === "league" }),
    parts,
    h(Reactions, { store, state }),
    shutBoxes <= MOST_CHEERS && h(Cheer, { store, state, brief: name === "wall" }),
    h(SoundButton, null),
  );
}
