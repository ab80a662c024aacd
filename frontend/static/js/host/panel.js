/** The host's panel. An acting host is shown only what keeps the night going. */

import { bullets } from "../lib/elements.js";
import { fill, gettext, list, ngettext } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { Sheet } from "../lib/sheet.js";
import { describe, stakeLine } from "../rules/words.js";
import { button, Notice } from "../settings/fields.js";
import { SettingsForm } from "../settings/form.js";
import { nameOf } from "../table/story.js";
import { KeyStep } from "./key.js";
import { Step, useDesk } from "./parts.js";
import { PlayersTab } from "./players.js";
import { TableTab } from "./table.js";

/** @import {Desk} from "./parts.js" */

const TABS = { players: gettext("Players"), settings: gettext("Rules"), table: gettext("Table") };

/** @param {{table: import("../phone/context.js").Table, onClose: () => void, start?: keyof typeof TABS | "key"}} props */
export function HostPanel({ table, onClose, start = "players" }) {
  const { state, view } = table;
  const [tab, setTab] = useState(/** @type {string} */ (start));
  const owner = state.players.find(({ id }) => id === state.door.owner);
  const host = state.players.find((player) => player.host);
  const by = [owner, host].find((player) => player && view.you.includes(player.id))?.id;
  const { desk, action, prompt } = useDesk(table, by);
  /** @param {string} name */
  function show(name) {
    action.clear();
    setTab(name);
  }
  /** @param {[string, string]} entry */
  const tabButton = ([name, label]) => {
    const look = { class: name === tab ? "chip chosen" : "chip", "aria-pressed": name === tab };
    return h("button", { ...look, type: "button", onClick: () => show(name) }, label);
  };
  const step =
    desk.owning &&
    (tab === "key"
      ? h(KeyStep, { desk, onBack: start === "key" ? onClose : () => show("table") })
      : state.door.taken_down.length > 0 && h(TakenDown, { desk }));
  const limits = gettext("You are the host until %(name)s is back. The book and the seats stay with them.");
  return h(
    Sheet,
    { title: gettext("Host controls"), onClose },
    prompt ?? step,
    // Hidden, not removed, so that nothing typed is lost on the way to another tab.
    h(
      "div",
      { class: "host-tabs stack", hidden: Boolean(prompt ?? step) },
      owner && !desk.owning && h("p", { class: "note" }, fill(limits, { name: owner.name })),
      h("div", { class: "chips" }, Object.entries(TABS).map(tabButton)),
      h("div", { hidden: tab !== "players" }, h(PlayersTab, { desk, present: view.present ?? [], onClose })),
      h("div", { hidden: tab !== "settings" }, h(RulesTab, { desk, onClose })),
      h("div", { hidden: tab !== "table" }, h(TableTab, { desk, onKey: () => show("key") })),
    ),
    h(Notice, { action }),
  );
}

/** @param {{desk: Desk, onClose: () => void}} props */
function RulesTab({ desk, onClose }) {
  const { state } = desk;
  const { settings, game } = state;
  if (!game || game.over) {
    return h(SettingsForm, {
      settings,
      owner: desk.owning,
      label: gettext("Save the rules"),
      onSubmit: (changed) => saveRules(desk, changed, onClose),
    });
  }
  const lines = [...describe(state, game.limit), stakeLine(state)];
  return h(
    "div",
    { class: "stack" },
    h("p", null, gettext("The rules can change once this game is over. To end it now, go to Table.")),
    h(
      "div",
      { class: "chalk" },
      lines.map((line) => h("p", null, line)),
    ),
  );
}

/** @type {(desk: Desk, settings: object, after: () => void) => Promise<void>} */
async function saveRules({ state, send, ask }, settings, after) {
  const work = () => send("configure", { settings });
  const stranded = /** @type {string[]} */ (
    (await send("configure", { settings, preview: true })).preview.sat_out
  );
  if (!stranded.length) return work().then(after);
  const words = ngettext(
    "%(names)s has no phone, and will sit out. To play, they open the table on a phone and tap “That’s me”.",
    "%(names)s have no phones, and will sit out. To play, each opens the table on a phone and taps “That’s me”.",
    stranded.length,
  );
  const detail = fill(words, { names: list(stranded.map((id) => nameOf(state, id))) });
  ask({
    title: gettext("Put the real box away?"),
    detail,
    label: gettext("Save and sit them out"),
    work,
    after,
  });
}

/** @param {{desk: Desk}} props */
function TakenDown({ desk: { state, send, run } }) {
  const words = gettext("Game %(game)s, round %(round)s: %(by)s put %(name)s down for %(score)s.");
  const lines = state.door.taken_down.map(({ game, round, by, player, score }) =>
    fill(words, { game, round, score, by: nameOf(state, by), name: nameOf(state, player) }),
  );
  return h(
    Step,
    { title: gettext("Scores taken down while you were away") },
    bullets("consequences chalk", lines),
    h("p", { class: "note" }, gettext("Stakes rode on these. If one is wrong, mend it in the book.")),
    h(
      "div",
      { class: "pair" },
      h("a", { class: "button", href: `/t/${state.code}/book` }, gettext("The book")),
      button(gettext("I have seen them"), () => run(() => send("seen_scores")), "primary"),
    ),
  );
}
