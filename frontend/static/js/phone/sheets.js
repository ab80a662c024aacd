/** The panels that rise over the table. None is needed for the first roll, so they are fetched later. */

import { fill, gettext, list, ngettext } from "../lib/i18n.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { Sheet } from "../lib/sheet.js";
import { LEVELS } from "../rules/levels.js";
import { stakeLine } from "../rules/words.js";
import { address, inPlay } from "./context.js";
import { button, link } from "./controls.js";
import { Invite } from "./invite.js";
import { HouseRules, NameForm } from "./join.js";
import { Lazy, panelProps } from "./lazy.js";
import { absentees } from "./lobby.js";

/** @typedef {import("./context.js").Table} Table */

const PANELS = {
  host: () => import("../host/panel.js").then((module) => module.HostPanel),
  me: () => import("../host/me.js").then((module) => module.MyPanel),
};

/** @type {(table: Table, type: string, fields: Record<string, unknown>) => () => void} */
const closeAnd = (table, type, fields) => () => {
  table.open(null);
  table.act(type, fields);
};

/** @param {{table: Table, player: import("../lib/types.js").Player}} props */
function MySeat({ table, player: { id, name, status } }) {
  const [leaving, setLeaving] = useState(false);
  const seated = status === "seated";
  const warning = gettext(
    "If you leave during a round, your box scores as it stands and your stake stays in the pool.",
  );
  const leave = closeAnd(table, "leave", { by: id });
  return h(
    "div",
    { class: "row", role: "group", "aria-label": name },
    h("strong", { class: "grow" }, name),
    button(
      seated ? gettext("Sit out") : gettext("Sit in"),
      closeAnd(table, seated ? "sit_out" : "sit_in", { by: id }),
    ),
    status !== "left" &&
      (leaving
        ? button(gettext("Leave anyway"), leave, "danger")
        : button(gettext("Leave"), inPlay(table.state) ? () => setLeaving(true) : leave)),
    leaving && h("p", { role: "alert" }, warning),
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
      link(gettext("The book"), address(state, "book")),
      finished > 0 &&
        !state.settings.real_dice &&
        link(gettext("Review the last game"), address(state, `games/${finished}`)),
      link(gettext("Big screen"), address(state, "tv")),
      link(gettext("How to play"), "/rules"),
      link(gettext("Home"), "/"),
    ),
    h("p", { class: "muted keys" }, keys),
  ];
}

/** @param {Table} table */
function absent(table) {
  const away = absentees(table);
  const names = list(away.map((player) => player.name));
  const start = (/** @type {string[]} */ sitOut) => () => {
    table.open(null);
    table.start(sitOut);
  };
  const all = { "data-action": "start-all" };
  if (!away.length)
    return [
      h("p", null, gettext("Everyone is back.")),
      button(gettext("Start"), start([]), "primary big", all),
    ];
  return [
    h("p", null, fill(ngettext("%(names)s is away.", "%(names)s are away.", away.length), { names })),
    button(gettext("Sit them out and start"), start(away.map((player) => player.id)), "primary big"),
    button(gettext("Start with everyone"), start([]), "", all),
  ];
}

/** @type {Record<string, [string, (table: Table) => import("preact").ComponentChildren]>} */
const SHEETS = {
  menu: [gettext("Menu"), menu],
  absent: [gettext("Not everyone is here"), absent],
  invite: [gettext("Invite friends"), (table) => h(Invite, { table })],
  rules: [
    gettext("House rules"),
    ({ state }) => [h(HouseRules, { state }), h("p", null, stakeLine(state.settings))],
  ],
  guest: [
    gettext("Add a player on this phone"),
    (table) => [
      h("p", null, stakeLine(table.state.settings)),
      h(NameForm, { table, label: gettext("Their name"), onDone: () => table.open(null) }),
    ],
  ],
  computer: [
    gettext("Add a computer"),
    (table) =>
      Object.entries(LEVELS).map(([level, { name, habit }]) =>
        button([name, " ", h("small", null, habit)], closeAnd(table, "add_computer", { level }), "level"),
      ),
  ],
};

/** @param {{table: Table, sheet: import("./context.js").SheetName}} props */
export function Sheets({ table, sheet }) {
  const onClose = () => table.open(null);
  const forHost = ["host", "settings", "computer", "absent"].includes(sheet);
  const barred = forHost ? !table.hosting : sheet === "me" && !table.mine.length;
  useEffect(() => {
    if (barred) onClose();
  }, [barred]);
  if (barred) return null;
  if (sheet === "me") return h(Lazy, { key: sheet, load: PANELS.me, props: panelProps(table), onClose });
  if (sheet === "host" || sheet === "settings") {
    const props = { ...panelProps(table), start: sheet === "settings" ? sheet : undefined };
    return h(Lazy, { key: sheet, load: PANELS.host, props, onClose });
  }
  const [title, draw] = SHEETS[sheet];
  return h(Sheet, { key: sheet, title, onClose }, draw(table));
}
