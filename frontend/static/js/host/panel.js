/** The host's panel. A co-host is shown only what keeps the night going. */

import { bullets } from "../lib/elements.js";
import { fill, gettext, ngettext } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { Sheet } from "../lib/sheet.js";
import { describe, stakeLine } from "../rules/words.js";
import { button, Notice } from "../settings/fields.js";
import { SettingsForm } from "../settings/form.js";
import { nameOf, someNames } from "../table/story.js";
import { KeyStep } from "./key.js";
import { Step, useDesk } from "./parts.js";
import { PlayersTab } from "./players.js";
import { TableTab } from "./table.js";

/**
 * @import {Command, SettingsChange} from "../lib/types.js"
 * @import {Desk} from "./parts.js"
 */

const TABS = { players: gettext("Players"), settings: gettext("Rules"), table: gettext("Table") };

/** @param {{table: import("../phone/context.js").Table, onClose: () => void, start?: keyof typeof TABS | "key"}} props */
export function HostPanel({ table, onClose, start = "players" }) {
  const { state, view, host } = table;
  const [tab, setTab] = useState(/** @type {string} */ (start));
  const { desk, action, prompt } = useDesk(table, host);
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
  const limits = gettext("You are a co-host. The stakes, the book and people’s seats stay with %(name)s.");
  return h(
    Sheet,
    { title: gettext("Host controls"), onClose },
    prompt ?? step,
    // Hidden, not removed, so that nothing typed is lost on the way to another tab.
    h(
      "div",
      { class: "host-tabs stack", hidden: Boolean(prompt ?? step) },
      !desk.owning && h("p", { class: "note" }, fill(limits, { name: nameOf(state, state.door.owner) })),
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
      state,
      onSubmit: (changed, commands) => saveRules(desk, changed, commands, onClose),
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

/**
 * Says first whom the change would sit out: those with no phone, or those who must agree to a higher stake.
 * @type {(desk: Desk, settings: SettingsChange, commands: Command[], after: () => void) => Promise<void>}
 */
async function saveRules({ state, send, ask }, settings, commands, after) {
  async function work() {
    await send("configure", { settings });
    for (const { type, ...fields } of commands) await send(type, fields);
  }
  const { preview } = await send("configure", { settings, preview: true });
  const out = state.players.filter(({ id }) => preview?.sat_out.includes(id));
  if (!out.length) return work().then(after);
  const [asked, stranded] = [true, false].map((has) =>
    out.flatMap(({ id, phone }) => (phone === has ? id : [])),
  );
  const asking = ngettext(
    "%(names)s will be asked to agree, and sits out until then.",
    "%(names)s will be asked to agree, and sit out until then.",
    asked.length,
  );
  const stranding = ngettext(
    "%(names)s has no phone, and will sit out. To play, they open the table on a phone and tap “That’s me”.",
    "%(names)s have no phones, and will sit out. To play, each opens the table on a phone and taps “That’s me”.",
    stranded.length,
  );
  const lines = [
    ...(asked.length ? [fill(asking, { names: someNames(state, asked) })] : []),
    ...(stranded.length ? [fill(stranding, { names: someNames(state, stranded) })] : []),
  ];
  const words = asked.length
    ? { title: gettext("Change the stakes?"), label: gettext("Save and ask them") }
    : { title: gettext("Put the real box away?"), label: gettext("Save and sit them out") };
  ask({ ...words, lines, work, after });
}

/** @param {{desk: Desk}} props */
function TakenDown({ desk: { state, send, run } }) {
  const words = gettext("Game %(game)s, round %(round)s: %(by)s put %(name)s down for %(score)s.");
  const lines = state.door.taken_down.map(({ game, round, by, player, score }) =>
    fill(words, { game, round, score, by: nameOf(state, by), name: nameOf(state, player) }),
  );
  return h(
    Step,
    { title: gettext("Scores that a co-host took down") },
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
