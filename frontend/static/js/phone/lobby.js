/** Between games: the last result, who is here, and the way to begin. */

import { Scoreboard } from "../board/scoreboard.js";
import { isAway, isStaked } from "../board/standings.js";
import { colourOf } from "../lib/colours.js";
import { button, link } from "../lib/controls.js";
import { fill, gettext, ngettext, remarks } from "../lib/i18n.js";
import { money } from "../lib/money.js";
import { h, useState } from "../lib/preact.js";
import { formatOf } from "../rules/formats.js";
import { stakeLine } from "../rules/words.js";
import { nameOf, shownName } from "../table/story.js";
import { caretaker, seated } from "./context.js";
import { Invite } from "./invite.js";
import { HouseRules } from "./join.js";
import { Lazy } from "./lazy.js";
import { Outcome } from "./result.js";

/** @import {Table} from "./context.js" */

/** With more seats than this, taking turns is mostly waiting. */
const CROWD = 8;

const loadPasteNames = () => import("../settings/names.js").then((module) => module.PasteNames);
const loadNextGame = () => import("./night.js").then((module) => module.NextGame);
const loadTeamPicker = () => import("./teams.js").then((module) => module.TeamPicker);
const loadSuggestion = () => import("./suggestion.js").then((module) => module.SuggestTogether);
const loadNote = () => import("./note.js").then((module) => module.HostNote);
const loadTonight = () => import("./night.js").then((module) => module.Tonight);

/** @param {import("../lib/types.js").Player} player */
const isAsked = ({ benched }) => benched?.why === "stakes";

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
      player.team,
      player.host && gettext("host"),
      state.door.cohosts.includes(player.id) && gettext("co-host"),
      player.status === "sitting_out" && (isAsked(player) ? gettext("yet to agree") : gettext("sitting out")),
      isAway(player, view) && gettext("away"),
    ];
    return h(
      "li",
      { key: player.id, "data-player": player.id, style: { "--colour": colourOf(player.id) } },
      h("span", { class: "grow" }, h("bdi", null, shownName(player)), " ", h("small", null, remarks(notes))),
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

/** @param {Table["state"]} state */
function isCrowdInTurns(state) {
  const { settings } = state;
  const inTurns = settings.format.play === "turns" && !settings.real_dice && !formatOf(settings).roles;
  return inTurns && seated(state).length > CROWD;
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

/** @param {Table["state"]} state */
function agreementLine(state) {
  const asked = state.players.filter(isAsked).length;
  const count = seated(state).filter(({ phone, level }) => phone && !level).length;
  const line = ngettext(
    "%(count)s of %(all)s has agreed to the stakes.",
    "%(count)s of %(all)s have agreed to the stakes.",
    count,
  );
  return asked ? fill(line, { count, all: count + asked }) : "";
}

/**
 * The guest on this phone who may start a game while no host is there.
 * @param {Table} table
 */
function guestStarter(table) {
  const who = table.view.unattended?.start;
  return who
    ? caretaker(table, (id) => who === "anyone" || id in (table.state.game?.totals ?? {}))
    : undefined;
}

/** @param {{table: Table}} props */
function StartBar({ table }) {
  const [starting, setStarting] = useState(false);
  const { state, hosting } = table;
  const { night } = state;
  const byItself = night?.begun && !night.over;
  const by = table.host ?? (byItself ? undefined : guestStarter(table));
  function start() {
    if (hosting && absentees(table).length) return table.open("absent");
    setStarting(true);
    table.start({ by }).then(() => setStarting(false));
  }
  const unattended = absentees(table).length
    ? gettext("No host is here, so you can start. Anyone who has gone sits it out.")
    : gettext("No host is here, so you can start.");
  const line = (hosting && agreementLine(state)) || (by && !hosting ? unattended : nextGameLine(state));
  const label = byItself ? gettext("Start now") : state.game ? gettext("Play again") : gettext("Start");
  const name = state.players.find((player) => player.host)?.name ?? gettext("the host");
  const waiting = fill(gettext("Waiting for %(name)s to start"), { name });
  return h(
    "div",
    { class: "actions" },
    night && !night.over && h(Lazy, { load: loadNextGame, props: { table } }),
    h("p", { class: "next-game", role: "status" }, line),
    by
      ? button(label, starting ? null : start, byItself ? "grow" : "primary big grow", {
          "data-action": "start",
        })
      : (!night || night.over) && h("p", { class: "waiting grow" }, waiting),
  );
}

/** @param {{table: Table, signs: import("preact").ComponentChild}} props */
export function Lobby({ table, signs }) {
  const { state, view, hosting } = table;
  // A result is told in the unit and format in which it was played, whatever the host has changed since.
  const played = { ...state, settings: state.game?.settings ?? state.settings };
  const past = { ...table, state: played, view: { ...view, state: played } };
  const { games = 0, teams = {}, places = {} } = state.tonight ?? {};
  const evening = (games > 1 && Object.keys(places).length > 1) || Object.keys(teams).length > 1;
  const tonight =
    (state.night || evening) && h(Lazy, { key: "tonight", load: loadTonight, props: { table } });
  const crowning = state.night?.over && state.night.games > 0;
  const picking = table.mine.some((player) => player.picks_team);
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
      state.note && h(Lazy, { key: "note", load: loadNote, props: { state } }),
      crowning && tonight,
      state.game && h(Outcome, { table: past, present: state }),
      hosting &&
        isCrowdInTurns(state) &&
        h(Lazy, { key: "together", load: loadSuggestion, props: { table } }),
      picking && h(Lazy, { key: "team", load: loadTeamPicker, props: { table } }),
      state.game ? h(Scoreboard, { view: past.view }) : h(Invite, { table }),
      !crowning && tonight,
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
