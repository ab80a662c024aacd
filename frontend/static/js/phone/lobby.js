/** Between games: the last result, who is here, and the way to begin. */

import { Scoreboard } from "../board/scoreboard.js";
import { isAway, isStaked } from "../board/standings.js";
import { fill, gettext, ngettext } from "../lib/i18n.js";
import { money } from "../lib/money.js";
import { h, useState } from "../lib/preact.js";
import { stakeLine } from "../rules/words.js";
import { gameLine } from "../table/story.js";
import { address } from "./context.js";
import { button, link } from "./controls.js";
import { Invite } from "./invite.js";
import { HouseRules } from "./join.js";
import { PersonalBest, RoundResult } from "./result.js";

/** @typedef {import("./context.js").Table} Table */

/** @param {Table} table */
export const absentees = ({ state, view }) =>
  state.settings.real_dice
    ? []
    : state.players.filter((player) => player.status === "seated" && isAway(player, view));

/** @param {{table: Table}} props */
function Seats({ table }) {
  const { state, view, mine, hosting } = table;
  const here = state.players.filter(({ status }) => status === "seated" || status === "sitting_out");
  const count = view.watchers;
  const drawSeat = (/** @type {import("../lib/types.js").Player} */ player) => {
    const notes = [
      mine.includes(player) && gettext("you"),
      player.host && gettext("host"),
      player.level && gettext("computer"),
      player.status === "sitting_out" && gettext("sitting out"),
      isAway(player, view) && gettext("away"),
    ];
    return h(
      "li",
      { key: player.id },
      h(
        "span",
        { class: "grow" },
        h("bdi", null, player.name),
        " ",
        h("small", null, notes.filter(Boolean).join(", ")),
      ),
      isStaked(state) && money(player.balance, state.settings.stakes, { signed: true, bare: true }),
    );
  };
  return h(
    "section",
    { class: "seats chalk" },
    h("h2", null, gettext("At the table")),
    h("ol", null, here.map(drawSeat)),
    count > 0 &&
      h("small", null, fill(ngettext("%(count)s watching", "%(count)s watching", count), { count })),
    hosting &&
      (state.settings.real_dice
        ? button(gettext("Add players"), () => table.open("host"))
        : button(gettext("Add a computer"), () => table.open("computer"))),
  );
}

/** @param {{table: Table}} props */
function Outcome({ table: { state, view } }) {
  const review = address(state, `games/${state.game?.number}`);
  // The heading has said all there is.
  const oneTurn = state.last_round?.number === 1 && state.last_round.seats.length === 1;
  return h(
    "section",
    { class: "verdict wood" },
    h(
      "div",
      { class: "baize" },
      h("h2", null, gameLine(state)),
      !oneTurn && h(RoundResult, { state, you: view.you }),
      h(PersonalBest, { state }),
    ),
    h(
      "div",
      { class: "buttons" },
      !state.settings.real_dice && link(gettext("Review the game"), review),
      link(gettext("The book"), address(state, "book")),
    ),
  );
}

/** @param {{table: Table}} props */
function StartBar({ table }) {
  const [starting, setStarting] = useState(false);
  const { state, hosting } = table;
  function start() {
    if (absentees(table).length) return table.open("absent");
    setStarting(true);
    table.start().then(() => setStarting(false));
  }
  const name = state.players.find((player) => player.host)?.name ?? gettext("the host");
  const label = state.game ? gettext("Play again") : gettext("Start");
  return h(
    "div",
    { class: "actions" },
    hosting
      ? button(label, starting ? null : start, "primary big grow", { "data-action": "start" })
      : h("p", { class: "waiting grow" }, fill(gettext("Waiting for %(name)s to start"), { name })),
  );
}

/** @param {{table: Table, signs: import("preact").ComponentChild}} props */
export function Lobby({ table, signs }) {
  const { state, view, hosting } = table;
  return h(
    "main",
    {
      class: "table lobby",
      "data-phase": state.game ? "over" : "lobby",
      "data-joined": table.mine.length > 0,
    },
    signs,
    h(
      "div",
      { class: "stack" },
      state.game ? [h(Outcome, { table }), h(Scoreboard, { view })] : h(Invite, { table }),
      h(Seats, { table }),
    ),
    h(
      "div",
      { class: "stack" },
      state.game && h(Invite, { table }),
      h(
        "section",
        { class: "card stack" },
        h("h2", null, gettext("House rules")),
        h(HouseRules, { state }),
        h("p", null, stakeLine(state.settings)),
        hosting && button(gettext("Change the rules"), () => table.open("settings")),
      ),
    ),
    h(StartBar, { table }),
  );
}
