/** The panels that rise over the table. None is needed for the first roll, so they are fetched later. */

import { button, link } from "../../lib/controls.js";
import { fill, gettext, list, ngettext } from "../../lib/i18n.js";
import { h, useEffect } from "../../lib/preact.js";
import { Sheet } from "../../lib/sheet.js";
import { LEVELS } from "../../rules/levels.js";
import { stakeLine } from "../../rules/words.js";
import { nameOf } from "../../table/story.js";
import { address, inPlay } from "../context.js";
import { Invite } from "../invite.js";
import { HouseRules, NameForm } from "../join.js";
import { Lazy } from "../lazy.js";
import { absentees } from "../lobby.js";
import { awaited, callStandIn } from "../notices.js";
import { Nudge } from "./nudge.js";
import { Question } from "./question.js";

/** @import {Table} from "../context.js" */

const PANELS = {
  host: () => import("../../host/panel.js").then((module) => module.HostPanel),
  me: () => import("../../host/me.js").then((module) => module.MyPanel),
  push: () => import("../../push/panel.js").then((module) => module.PushPanel),
};

/** @type {(table: Table, work: () => unknown) => () => void} */
const closeAnd = (table, work) => () => {
  table.open(null);
  work();
};

/** @param {{table: Table, player: import("../../lib/types.js").Player}} props */
function MySeat({ table, player: { id, name, status } }) {
  /** @type {(type: "sit_in" | "sit_out" | "leave", label: string, title: string, note?: string) => import("preact").ComponentChild} */
  const ask = (type, label, title, note) =>
    button(label, () =>
      table.open({
        title: fill(title, { name }),
        label,
        note,
        command: { type, by: id, ...(type === "sit_in" && { terms: table.state.door.terms }) },
      }),
    );
  const stakes = table.state.offers.staked ? stakeLine(table.state) : undefined;
  return h(
    "div",
    { class: "row", role: "group", "aria-label": name },
    h("strong", { class: "grow" }, h("bdi", null, name)),
    status === "seated"
      ? ask("sit_out", gettext("Sit out"), gettext("Sit %(name)s out?"))
      : ask("sit_in", gettext("Sit in"), gettext("Play for stakes?"), stakes),
    status !== "left" && ask("leave", gettext("Leave"), gettext("Take %(name)s from the table?")),
  );
}

/** @param {Table} table */
function menu(table) {
  const { state, mine, open } = table;
  const finished = (state.game?.number ?? 0) - (inPlay(state) ? 1 : 0);
  const keys = gettext(
    "Keys: R rolls, O rolls one die, the number row flips tiles, U undoes, H asks for a hint.",
  );
  return [
    mine.map((player) => h(MySeat, { key: player.id, table, player })),
    h(
      "div",
      { class: "buttons" },
      button(gettext("Invite friends"), () => open("invite")),
      button(gettext("House rules"), () => open("rules")),
      mine.length > 0 && button(gettext("Add a player on this phone"), () => open("guest")),
      mine.length > 0 && button(gettext("My name and phone"), () => open("me")),
      mine.length > 0 && button(gettext("Notifications"), () => open("push")),
      link(gettext("The book"), address(state, "book")),
      finished > 0 &&
        !state.settings.real_dice &&
        link(gettext("Review the last game"), address(state, `games/${finished}`)),
      link(gettext("Big screen"), address(state, "tv")),
      link(gettext("How to play"), `/rules?table=${state.code}`),
      link(gettext("Language"), `/language?next=${encodeURIComponent(address(state))}`),
      link(gettext("Privacy"), "/privacy"),
      link(gettext("Home"), "/"),
    ),
    h("p", { class: "muted keys" }, keys),
  ];
}

/** @param {Table} table */
function absent(table) {
  const away = absentees(table);
  const names = list(away.map((player) => player.name));
  const start = (/** @type {string[]} */ sitOut) =>
    closeAnd(table, () => table.start({ sit_out: sitOut, by: table.host }));
  const all = { "data-action": "start-all" };
  if (!away.length) return button(gettext("Start"), start([]), "primary big", all);
  return [
    h("p", null, fill(ngettext("%(names)s is away.", "%(names)s are away.", away.length), { names })),
    button(gettext("Sit them out and start"), start(away.map((player) => player.id)), "primary big"),
    button(gettext("Start with everyone"), start([]), "", all),
  ];
}

/** @param {Table} table */
function finish(table) {
  const turns = awaited(table);
  if (!turns.length) return h("p", null, gettext("The game is not waiting for anyone now."));
  const callFor = (/** @type {typeof turns} */ some) => closeAnd(table, () => callStandIn(table, some));
  return [
    h("p", null, gettext("Whose box should the computer take over? They cannot have it back this round.")),
    h(
      "div",
      { class: "buttons" },
      turns.map((turn) =>
        button(nameOf(table.state, turn.player), callFor([turn]), "", { key: turn.player }),
      ),
    ),
    turns.length > 1 && button(gettext("Everyone still playing"), callFor(turns), "danger"),
  ];
}

/** @param {Table} table */
function computers(table) {
  const levels = /** @type {import("../../lib/types.js").Level[]} */ (Object.keys(LEVELS));
  return levels.map((level) => {
    const add = closeAnd(table, () => table.act("add_computer", { level }));
    return button([LEVELS[level].name, " ", h("small", null, LEVELS[level].habit)], add, "level");
  });
}

/** @type {Record<string, [string | ((table: Table) => string), (table: Table) => import("preact").ComponentChildren]>} */
const SHEETS = {
  menu: [gettext("Menu"), menu],
  absent: [
    (table) => (absentees(table).length ? gettext("Not everyone is here") : gettext("Everyone is back")),
    absent,
  ],
  finish: [gettext("Let the computer finish"), finish],
  nudge: [gettext("Send a nudge"), (table) => h(Nudge, { table })],
  invite: [gettext("Invite friends"), (table) => h(Invite, { table })],
  rules: [gettext("House rules"), ({ state }) => [h(HouseRules, { state }), h("p", null, stakeLine(state))]],
  guest: [
    gettext("Add a player on this phone"),
    (table) => [
      h("p", null, stakeLine(table.state)),
      h(NameForm, { table, label: gettext("Their name"), onDone: () => table.open(null) }),
    ],
  ],
  computer: [gettext("Add a computer"), computers],
};

/** @param {{table: Table, sheet: import("../context.js").SheetName}} props */
export function Sheets({ table, sheet }) {
  const onClose = () => table.open(null);
  const forHost = ["host", "settings", "key", "computer", "absent", "finish"].some((name) => name === sheet);
  const barred = forHost ? !table.hosting : (sheet === "me" || sheet === "push") && !table.mine.length;
  useEffect(() => {
    if (barred) onClose();
  }, [barred]);
  if (barred) return null;
  if (typeof sheet === "object") return h(Question, { table, question: sheet });
  if (sheet === "me" || sheet === "push")
    return h(Lazy, { key: sheet, load: PANELS[sheet], props: { table, onClose }, onClose });
  if (sheet === "host" || sheet === "settings" || sheet === "key") {
    const props = { table, onClose, start: sheet === "host" ? undefined : sheet };
    return h(Lazy, { key: sheet, load: PANELS.host, props, onClose });
  }
  const [title, draw] = SHEETS[sheet];
  return h(
    Sheet,
    { key: sheet, title: typeof title === "string" ? title : title(table), onClose },
    draw(table),
  );
}
