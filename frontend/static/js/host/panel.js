import { gettext } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { Sheet } from "../lib/sheet.js";
import { describe, stakeLine } from "../rules/words.js";
import { Notice, useAction } from "../settings/fields.js";
import { SettingsForm } from "../settings/form.js";
import { useQuestion } from "./parts.js";
import { PlayersTab } from "./players.js";
import { TableTab } from "./table.js";

const TABS = { players: gettext("Players"), settings: gettext("Rules"), table: gettext("Table") };

/** @param {import("../lib/types.js").PanelProps & {start?: keyof typeof TABS}} props */
export function HostPanel({ state, you, present, send, onClose, start = "players" }) {
  const [tab, setTab] = useState(/** @type {string} */ (start));
  const action = useAction();
  const { ask, prompt } = useQuestion(action);
  const by = state.players.find((player) => player.host && you.includes(player.id))?.id;
  /** @type {import("./parts.js").Desk} */
  const desk = {
    state,
    ask,
    run: action.run,
    once: action.once,
    send: (type, fields) => action.once(send)(type, { ...fields, by }),
  };
  /** @param {[string, string]} entry */
  const tabButton = ([name, label]) => {
    function onClick() {
      action.clear();
      setTab(name);
    }
    const look = { class: name === tab ? "chip chosen" : "chip", "aria-pressed": name === tab };
    return h("button", { ...look, type: "button", onClick }, label);
  };
  return h(
    Sheet,
    { title: gettext("Host controls"), onClose },
    prompt,
    // Hidden, not removed, so that nothing typed is lost on the way to another tab.
    h(
      "div",
      { class: "host-tabs stack", hidden: Boolean(prompt) },
      h("div", { class: "chips" }, Object.entries(TABS).map(tabButton)),
      h("div", { hidden: tab !== "players" }, h(PlayersTab, { desk, present, onClose })),
      h("div", { hidden: tab !== "settings" }, h(RulesTab, { desk, onClose })),
      h("div", { hidden: tab !== "table" }, h(TableTab, { desk })),
    ),
    h(Notice, { action }),
  );
}

/** @param {{desk: import("./parts.js").Desk, onClose: () => void}} props */
function RulesTab({ desk: { state, send }, onClose }) {
  const { settings, game } = state;
  if (!game || game.over) {
    return h(SettingsForm, {
      settings,
      label: gettext("Save the rules"),
      onSubmit: (changed) => send("configure", { settings: changed }).then(onClose),
    });
  }
  const lines = [...describe(settings, game.limit), stakeLine(settings)];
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
