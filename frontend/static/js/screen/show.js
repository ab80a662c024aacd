/** Which scene is on: the welcome, the boxes, the leaders, a podium, the night's table or the league. */

import { poolsOf } from "../board/pools.js";
import { h } from "../lib/preact.js";
import { useRecent } from "../table/store.js";
import { GameBoard, readingMs } from "./board.js";
import { Head } from "./head.js";
import { Leaders, useLeaders } from "./leaders.js";
import { LeagueTable, useLeague } from "./league.js";
import { Cheer, LastOrders, Reactions, useRotation } from "./moments.js";
import { doorsAreOpen, hasChampion, NightBoard, NightTable, nightPages, useNightPhase } from "./night.js";
import { Join, NightPlaque, Plaques } from "./plaques.js";
import { GamePodium, hasPodium, NightPodium } from "./podium.js";
import { SoundButton } from "./sound.js";
import { Stage } from "./stage.js";
import { Wall } from "./wall.js";
import { Arrivals, Welcome } from "./welcome.js";

/**
 * @import {ComponentChild as Child} from "preact"
 * @import {Live} from "./words.js"
 * @typedef {"welcome" | "box" | "wall" | "leaders" | "podium" | "champion" | "night" | "league"} SceneName
 * @typedef {[SceneName, Child[]]} Scene
 */

/** The last boxes stay up this long before the podium. */
const LAST_LOOK_MS = 3500;
const SLIDE_MS = 12_000;
const [SHORTEST_SLIDE_MS, LONGEST_SLIDE_MS] = [2000, 60_000];
/** No more shut boxes than this are cheered, since a cheer hides the headline and a crowd shuts many. */
const MOST_CHEERS = 5;
const WIDE = ["wall", "leaders", "night", "league"];

/**
 * @param {import("../lib/types.js").Cue} cue
 * @returns {cue is import("../../../schemas").GameEnded}
 */
const endsGame = (cue) => cue.type === "game_ended" && !cue.early;

/** @param {Live & {site: string}} props */
export function Show({ store, view, state: now, site }) {
  const { game, night } = now;
  const justEnded = useRecent(store, endsGame, LAST_LOOK_MS + SLIDE_MS / 2).length > 0;
  const welcoming = !game || (game.over && !justEnded && doorsAreOpen(now, store.now()));
  // A result is worded by the settings that its game was played under.
  const state = game?.over && !welcoming ? { ...now, settings: game.settings } : now;
  const live = { store, view: { ...view, state }, state };
  const join = h(Join, { state, site });
  const phase = useNightPhase(store, state);
  const leaders = useLeaders(live);
  const leaguePages = useLeague(store);

  // However short a planned night's break, it has time for both the podium and the night's table.
  const share = night?.begun && !night.over ? (night.break_s * 1000) / 3 : Infinity;
  const resultMs = Math.max(SLIDE_MS, readingMs(Object.keys(game?.totals ?? {}).length + 1));
  const slideMs = (/** @type {number} */ slide) =>
    Math.max(Math.min(slide ? SLIDE_MS : resultMs, share, LONGEST_SLIDE_MS), SHORTEST_SLIDE_MS);
  const lastLook = useRecent(store, endsGame, Math.min(LAST_LOOK_MS, share)).length > 0;
  const between = !game || (game.over && !lastLook);
  const league = leaguePages.map((page) => wide("league", join, h(LeagueTable, page)));
  /** @type {Scene} */
  const welcome = ["welcome", [h(Welcome, { state, join }), h(Arrivals, { state })]];
  const scenes = between
    ? [...(welcoming ? [welcome] : results(live, join, justEnded)), ...league]
    : [inPlay(live, join, leaders)];
  const [name, parts] = scenes[useRotation(scenes.length, slideMs)];

  const manyPools = !game?.over && poolsOf(state).length > 1;
  const shutBoxes = Object.values(view.boxes).filter(({ open }) => !open.length).length;
  return h(
    "div",
    {
      class: ["tv", WIDE.includes(name) && "wide", manyPools && "many-pools"].filter(Boolean).join(" "),
      "data-status": view.status,
      "data-scene": name,
    },
    h(Head, { ...live, scene: name }),
    parts,
    h(Reactions, { store, state }),
    shutBoxes <= MOST_CHEERS && h(Cheer, { store, state, brief: WIDE.includes(name) }),
    h(LastOrders, { called: phase === "last", playing: !between }),
    h(SoundButton, null),
  );
}

/** @type {(...signs: Child[]) => Child} */
const foot = (...signs) => h("div", { class: "tv-foot" }, ...signs);

/** @type {(name: SceneName, corner: Child, main: Child) => Scene} */
const wide = (name, corner, main) => [name, [foot(corner), main]];

/** @type {(name: SceneName, main: Child, live: Live, join: Child) => Scene} */
const framed = (name, main, live, join) => [name, [main, foot(h(Plaques, live), join), h(GameBoard, live)]];

/** @type {(live: Live, join: Child, leaders: boolean) => Scene} */
function inPlay(live, join, leaders) {
  const { view, state } = live;
  if (!Object.keys(view.boxes).length || state.game?.early) return framed("box", h(Stage, live), live, join);
  const corner = [!view.result && !state.game?.over && h(Plaques, live), join];
  return leaders ? wide("leaders", corner, h(Leaders, live)) : wide("wall", corner, h(Wall, live));
}

/** @type {(live: Live, join: Child, justEnded: boolean) => Scene[]} */
function results(live, join, justEnded) {
  const { state } = live;
  const result = hasPodium(state)
    ? framed("podium", h(GamePodium, live), live, join)
    : inPlay(live, join, false);
  if (!hasChampion(state))
    return [result, ...nightPages(state).map((rows) => wide("night", join, h(NightTable, { state, rows })))];
  const champion = [h(NightPodium, live), foot(h(NightPlaque, live), join), h(NightBoard, { state })];
  return [justEnded ? result : ["champion", champion]];
}
