/** Whatever stands between this phone and play, with the way past it. */

import { isAway } from "../board/standings.js";
import { fill, gettext } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { stakeLine } from "../rules/words.js";
import { inPlay } from "./context.js";
import { button } from "./controls.js";

/** @typedef {import("./context.js").Table} Table */

/** @type {(key: string, words: string, action?: import("preact").ComponentChild) => import("preact").ComponentChild} */
const sign = (key, words, action) => h("div", { key, class: `sign ${key}` }, h("span", null, words), action);

/** @type {(table: Table, player: import("../lib/types.js").Player) => import("preact").ComponentChild} */
function seatNotice({ state, act }, { id, name, status }) {
  if (status !== "seated") {
    const line =
      status === "left" ? gettext("%(name)s has left the table.") : gettext("%(name)s is sitting out.");
    const words = `${fill(line, { name })} ${stakeLine(state.settings)}`;
    return sign(
      id,
      words,
      button(gettext("Sit in"), () => act("sit_in", { by: id })),
    );
  }
  if (!inPlay(state) || state.round?.seats.includes(id)) return null;
  if (state.game?.out.includes(id)) return sign(id, fill(gettext("%(name)s is out of this game."), { name }));
  const soon = state.settings.format.kind === "rounds" && state.game?.round !== state.settings.format.rounds;
  const line = soon
    ? gettext("%(name)s plays from the next round.")
    : gettext("%(name)s plays from the next game.");
  return sign(id, fill(line, { name }));
}

/** @param {Table} table */
function turnNotice({ state, view }) {
  const player = state.players.find(({ id }) => id === state.turn?.player);
  if (!player || state.settings.real_dice) return null;
  const { name } = player;
  if (state.turn?.stand_in)
    return sign("stand-in", fill(gettext("The computer is finishing for %(name)s."), { name }));
  return isAway(player, view) && sign("away", fill(gettext("%(name)s is away."), { name }));
}

/** @param {{table: Table, onJoin: () => void}} props */
export function Notices({ table, onJoin }) {
  const { state, view, mine, hosting, act } = table;
  const deposed = mine.find(({ id }) => id === state.door.away_host);
  const resume = hosting && button(gettext("Resume"), () => act("pause", { on: false }));
  const takeBack = () => act("take_host", { by: deposed?.id });
  return h(
    "div",
    { class: "signs", role: "status", "aria-atomic": false },
    view.status === "reconnecting" && sign("reconnecting", gettext("Reconnecting… Your seat is safe.")),
    state.door.paused && sign("paused", gettext("The host has paused the game."), resume),
    turnNotice(table),
    !mine.length && sign("watching", gettext("You are watching."), button(gettext("Take a seat"), onJoin)),
    mine.map((player) => seatNotice(table, player)),
    deposed &&
      !inPlay(state) &&
      sign(
        "deposed",
        gettext("Someone else became host while you were away."),
        button(gettext("Host again"), takeBack),
      ),
  );
}
