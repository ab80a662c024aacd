/** What only some tables have under the scoreboard: pools, teams and the host's note. */

import { poolsOf } from "../../board/pools.js";
import { fill, gettext } from "../../lib/i18n.js";
import { money } from "../../lib/money.js";
import { h } from "../../lib/preact.js";
import { HostNote } from "../note.js";
import { TeamScores } from "../teams.js";

/** @import {State} from "../../lib/types.js" */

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
export const Extras = ({ state }) => [h(Pools, { state }), h(TeamScores, { state }), h(HostNote, { state })];
