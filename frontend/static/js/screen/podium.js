/** The first three places of a finished game. */

import { colourOf } from "../lib/colours.js";
import { fill, ngettext } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { nameOf, placeName } from "../table/story.js";
import { confetti } from "./moments.js";
import { againLine, lettered } from "./words.js";

/** @import {State} from "../lib/types.js" */

const STEPS = 3;
const MOST_NAMES = 3;

/** @param {State} state */
export const hasPodium = ({ game }) =>
  Boolean(game?.over && game.winners.length && Object.keys(game.places ?? {}).length > 1);

/** @param {{state: State}} props */
export function Podium({ state }) {
  const places = state.game?.places ?? {};
  const steps = [...new Set(Object.values(places))].filter((place) => place <= STEPS).sort();
  /** @type {(place: number, rank: number) => import("preact").ComponentChild} */
  function step(place, rank) {
    const all = Object.keys(places).filter((id) => places[id] === place);
    const named = all.slice(0, all.length > MOST_NAMES ? MOST_NAMES - 1 : MOST_NAMES);
    const count = all.length - named.length;
    return h(
      "li",
      { class: "podium-step", "data-place": place, style: { "--rank": rank, "--sharing": named.length } },
      rank === 0 && h("img", { class: "podium-cup", src: CUP, alt: "" }),
      named.map((id) => nameTag(id, nameOf(state, id))),
      count > 0 &&
        h("p", null, fill(ngettext("and %(count)s other", "and %(count)s others", count), { count })),
      h("p", { class: "podium-block" }, placeName(place)),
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
      h("p", { class: "podium-again" }, againLine(state)),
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
    h("bdi", { class: "fitted", style: lettered(name) }, name),
  );
