/** Under the box: each pool with what first place would win, the teams' score, and the way to the sheet. */

import { poolsOf } from "../../board/pools.js";
import { link } from "../../lib/controls.js";
import { fill, gettext } from "../../lib/i18n.js";
import { money } from "../../lib/money.js";
import { h } from "../../lib/preact.js";
import { isOneRound } from "../../rules/formats.js";
import { address } from "../context.js";
import { Lazy } from "../lazy.js";

/** @import {State} from "../../lib/types.js" */

const loadTeams = () => import("../teams.js").then((module) => module.TeamScores);

/** @param {{state: State}} props */
export function Pools({ state }) {
  const written = (/** @type {number} */ amount) => money(amount, state.settings.stakes, { bare: true });
  const pools = poolsOf(state).map(({ kind, name, amount, first }) =>
    h(
      "li",
      { key: kind, "data-pool": kind },
      h("span", null, name, " ", h("b", null, written(amount))),
      " ",
      h(
        "small",
        null,
        first === amount
          ? gettext("all to 1st")
          : fill(gettext("%(amount)s to 1st"), { amount: written(first) }),
      ),
    ),
  );
  return pools.length ? h("ul", { class: "pools chalk bare" }, pools) : null;
}

/** @param {{state: State}} props */
export const Teams = ({ state }) =>
  Object.keys(state.tonight?.teams ?? {}).length > 1 && h(Lazy, { load: loadTeams, props: { state } });

/**
 * A game of one round with no stakes has nothing on its sheet that the scoreboard lacks.
 * @param {State} state
 */
export const sheetLink = (state) =>
  (state.offers.staked || (state.offers.scored && !isOneRound(state.settings))) &&
  link(gettext("Score sheet"), address(state, `book/games/${state.game?.number}`));
