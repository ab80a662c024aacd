/** The first three places of a finished game, or of a night. */

import { colourOf } from "../lib/colours.js";
import { fill, gettext, ngettext } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { nameOf, placeName } from "../table/story.js";
import { confetti } from "./moments.js";
import { nextLine } from "./night.js";
import { amountText, gameIsStaked, lettered, starterLine } from "./words.js";

/**
 * @import {State} from "../lib/types.js"
 * @import {Live} from "./words.js"
 */

const STEPS = 3;
const MOST_NAMES = 3;

/** @param {State} state */
export const hasPodium = ({ game }) =>
  Boolean(game?.over && game.winners.length && Object.keys(game.places ?? {}).length > 1);

/**
 * What comes after a game: the planned night's next step, or who can start another.
 * @param {Live} live
 */
export function againLine({ store, view, state }) {
  const underWay = state.night?.begun && !state.night.over;
  return underWay ? nextLine(state, store.now()) : starterLine({ view, state });
}

/** @param {Live} live */
export function GamePodium(live) {
  const { state } = live;
  const { places = {}, net = {}, stood_in = {} } = state.game ?? {};
  /** @param {string} id */
  const noteOn = (id) =>
    [gameIsStaked(state) && amountText(state, net[id]), stood_in[id] && gettext("stand-in")]
      .filter(Boolean)
      .join(" · ");
  return h(Podium, { state, places, noteOn, again: againLine(live) });
}

/** @param {Live} live */
export function NightPodium({ store, state }) {
  const net = state.tonight?.net ?? {};
  const noteOn = (/** @type {string} */ id) => (id in net ? amountText(state, net[id]) : "");
  return h(Podium, { state, places: state.night?.places ?? {}, noteOn, again: nextLine(state, store.now()) });
}

/** @param {{state: State, places: Record<string, number>, noteOn: (id: string) => string, again: string}} props */
function Podium({ state, places, noteOn, again }) {
  const steps = [...new Set(Object.values(places))].filter((place) => place <= STEPS).sort();
  /** @type {(place: number, rank: number) => import("preact").ComponentChild} */
  function step(place, rank) {
    const all = Object.keys(places).filter((id) => places[id] === place);
    const named = all.slice(0, all.length > MOST_NAMES ? MOST_NAMES - 1 : MOST_NAMES);
    const count = all.length - named.length;
    // Players who share a step share its note, so it is shown only if it is the same for them all.
    const [note, ...others] = new Set(all.map(noteOn));
    return h(
      "li",
      { class: "podium-step", "data-place": place, style: { "--rank": rank, "--sharing": named.length } },
      rank === 0 && h("img", { class: "podium-cup", src: CUP, alt: "" }),
      named.map((id) => nameTag(id, nameOf(state, id))),
      count > 0 &&
        h("p", null, fill(ngettext("and %(count)s other", "and %(count)s others", count), { count })),
      h(
        "p",
        { class: "podium-block" },
        placeName(place),
        note && !others.length && h("small", { style: lettered(note) }, note),
      ),
    );
  }
  return h(
    "div",
    { class: "tv-main wood" },
    h(
      "div",
      { class: "podium baize" },
      confetti(24),
      state.name && h("h2", { class: "one-line", style: lettered(state.name) }, h("bdi", null, state.name)),
      h("p", { class: "podium-again" }, again),
      h("ol", { class: "bare" }, steps.map(step)),
    ),
  );
}

const CUP = new URL("../../img/cup.svg", import.meta.url).href;

/** @type {(id: string, name: string) => import("preact").ComponentChild} */
export const nameTag = (id, name) =>
  h(
    "p",
    { key: id, class: "name-tag", style: { "--colour": colourOf(id) } },
    h("bdi", { class: "fitted", style: lettered(name, { bold: true }) }, name),
  );
