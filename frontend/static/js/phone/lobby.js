/** Between games: the last result, who is here, and the way to begin. */

import { Scoreboard } from "../board/scoreboard.js";
import { isAway, isStaked } from "../board/standings.js";
import { colourOf } from "../lib/colours.js";
import { button, link } from "../lib/controls.js";
import { fill, gettext, ngettext } from "../lib/i18n.js";
import { money } from "../lib/money.js";
import { h, useState } from "../lib/preact.js";
import { recall, remember } from "../lib/storage.js";
import { formatOf } from "../rules/formats.js";
import { stakeLine } from "../rules/words.js";
import { nameOf, shownName } from "../table/story.js";
import { seated } from "./context.js";
import { Invite } from "./invite.js";
import { HouseRules } from "./join.js";
import { Lazy } from "./lazy.js";
import { Outcome } from "./result.js";

/** @import {Table} from "./context.js" */

/** With more seats than this, taking turns is mostly waiting. */
const CROWD = 8;

const loadPasteNames = () => import("../settings/names.js").then((module) => module.PasteNames);

/**
 * Those whom a game would wait for. At a real box or in a slow game, phones are meant to be in pockets.
 * @param {Table} table
 */
export const absentees = ({ state, view }) =>
  state.settings.real_dice || state.offers.slow ? [] : seated(state).filter((player) => isAway(player, view));

/** @param {{table: Table}} props */
function Seats({ table }) {
  const [pasting, setPasting] = useState(false);
  const onClose = () => setPasting(false);
  const { state, view, mine } = table;
  const here = state.players.filter(({ status }) => status === "seated" || status === "sitting_out");
  const count = view.watchers;
  const drawSeat = (/** @type {import("../lib/types.js").Player} */ player) => {
    const notes = [
      mine.includes(player) && gettext("you"),
      player.host && gettext("host"),
      player.status === "sitting_out" && gettext("sitting out"),
      isAway(player, view) && gettext("away"),
    ];
    return h(
      "li",
      { key: player.id, "data-player": player.id, style: { "--colour": colourOf(player.id) } },
      h(
        "span",
        { class: "grow" },
        h("bdi", null, shownName(player)),
        " ",
        h("small", null, notes.filter(Boolean).join(", ")),
      ),
      isStaked(state) &&
        h(
          "span",
          { class: "balance" },
          money(player.balance, state.settings.stakes, { signed: true, bare: true }),
        ),
    );
  };
  const board = h(
    "section",
    { class: "seats chalk" },
    h(
      "h2",
      null,
      fill(ngettext("%(count)s at the table", "%(count)s at the table", here.length), { count: here.length }),
    ),
    h("ol", { class: here.length > CROWD ? "crowd" : "" }, here.map(drawSeat)),
    count > 0 &&
      h("small", null, fill(ngettext("%(count)s watching", "%(count)s watching", count), { count })),
    moreSeats(table, () => setPasting(true)),
  );
  return [
    board,
    pasting && h(Lazy, { load: loadPasteNames, props: { send: table.store.send, onClose }, onClose }),
  ];
}

/** @type {(table: Table, paste: () => void) => import("preact").ComponentChildren} */
function moreSeats({ state, mine, hosting, open }, paste) {
  if (!state.settings.real_dice) {
    return [
      hosting && button(gettext("Add a computer"), () => open("computer")),
      mine.length > 0 && button(gettext("Add a player on this phone"), () => open("guest")),
    ];
  }
  return (
    hosting && [
      button(gettext("Add players"), () => open("host")),
      button(gettext("Paste a list of names"), paste),
    ]
  );
}

/** @param {{table: Table}} props */
function SuggestTogether({ table: { state, hosting, act } }) {
  const [declined, setDeclined] = useState(recall("keeps-turns") === state.code);
  const { settings } = state;
  const count = seated(state).length;
  const suits = settings.format.play === "turns" && !settings.real_dice && !formatOf(settings).roles;
  if (!hosting || !suits || count <= CROWD || declined) return null;
  function decline() {
    remember("keeps-turns", state.code);
    setDeclined(true);
  }
  const why = ngettext(
    "With %(count)s player, taking turns is mostly waiting. Everyone can play at once, each on a box of their own.",
    "With %(count)s players, taking turns is mostly waiting. Everyone can play at once, each on a box of their own.",
    count,
  );
  return h(
    "section",
    { class: "suggestion card stack" },
    h("p", null, fill(why, { count })),
    h(
      "div",
      { class: "buttons" },
      button(
        gettext("Play together"),
        () => act("configure", { settings: { format: { play: "together" } } }),
        "primary",
      ),
      button(gettext("Keep taking turns"), decline),
    ),
  );
}

/**
 * What the next game waits for, or else who will begin it.
 * @param {Table["state"]} state
 */
function nextGameLine(state) {
  const { game, settings } = state;
  const [count, needed] = [seated(state).length, formatOf(settings).roles?.length];
  if (!count) return gettext("Nobody is sitting in yet.");
  if (needed && count !== needed)
    return fill(
      ngettext(
        "This game is for exactly %(needed)s player.",
        "This game is for exactly %(needed)s players.",
        needed,
      ),
      { needed },
    );
  if (!game?.next_lead || count < 2 || settings.format.play === "together") return "";
  return fill(gettext("%(name)s goes first."), { name: nameOf(state, game.next_lead) });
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
    h("p", { class: "next-game", role: "status" }, nextGameLine(state)),
    hosting
      ? button(label, starting ? null : start, "primary big grow", { "data-action": "start" })
      : h("p", { class: "waiting grow" }, fill(gettext("Waiting for %(name)s to start"), { name })),
  );
}

/** @param {{table: Table, signs: import("preact").ComponentChild}} props */
export function Lobby({ table, signs }) {
  const { state, view, hosting } = table;
  // A result is told in the unit and format in which it was played, whatever the host has changed since.
  const played = { ...state, settings: state.game?.settings ?? state.settings };
  const past = { ...table, state: played, view: { ...view, state: played } };
  return h(
    "main",
    {
      class: "table lobby",
      "data-phase": state.game ? "over" : "lobby",
      "data-game": state.game?.number ?? 0,
      "data-joined": table.mine.length > 0,
    },
    signs,
    h(
      "div",
      { class: "stack" },
      state.game && h(Outcome, { table: past }),
      h(SuggestTogether, { table }),
      state.game ? h(Scoreboard, { view: past.view }) : h(Invite, { table }),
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
        h(
          "p",
          null,
          gettext(
            "Roll the dice, shut tiles that add up to the roll, and leave as little standing as you can.",
          ),
        ),
        h(HouseRules, { state }),
        h("p", null, stakeLine(state)),
        hosting && button(gettext("Change the rules"), () => table.open("settings")),
        link(gettext("How to play"), `/rules?table=${state.code}`),
      ),
    ),
    h(StartBar, { table }),
  );
}
