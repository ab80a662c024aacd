/** The people whom the table's state leaves out, because they were removed or have not been for weeks. */

import { api } from "../lib/api.js";
import { gettext } from "../lib/i18n.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { button } from "../settings/fields.js";
import { playerButton, Step } from "./parts.js";

/** @import {Player} from "../lib/types.js" */

/** @param {{desk: import("./parts.js").Desk, onChoose: (player: Player) => void, onBack: () => void}} props */
export function FormerPlayers({ desk: { state, run, once }, onChoose, onBack }) {
  const [{ players, next }, setRead] = useState({ players: /** @type {Player[]} */ ([]), next: 1 });
  const readOn = () =>
    run(async () => {
      const page = await once(api)(`/tables/${state.code}/players?page=${next}`);
      setRead({ players: [...players, ...page.players], next: page.next });
    });
  useEffect(() => void readOn(), []);
  const listed = new Set(state.players.map(({ id }) => id));
  const gone = players.filter(({ id, level }) => !level && !listed.has(id));
  /** @param {Player} player */
  function row(player) {
    const remarks = player.status === "removed" ? gettext("removed") : "";
    return h(
      "li",
      { key: player.id },
      playerButton(player.name, remarks, () => onChoose(player)),
    );
  }
  return h(
    Step,
    { title: gettext("People who have gone") },
    gone.length > 0
      ? h("ul", { class: "host-players bare" }, gone.map(row))
      : !next && h("p", null, gettext("Nobody.")),
    next > 1 && button(gettext("Show more"), readOn),
    button(gettext("Back to the players"), onBack, "quiet"),
  );
}
