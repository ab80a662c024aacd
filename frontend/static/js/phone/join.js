/** Joining a table by a name. */

import { Box } from "../box/box.js";
import { LostPlace } from "../door/whereabouts.js";
import { withId } from "../home/attempt.js";
import { api } from "../lib/api.js";
import { button, link, submitting } from "../lib/controls.js";
import { bullets } from "../lib/elements.js";
import { fill, gettext, list, ngettext } from "../lib/i18n.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { recall, remember } from "../lib/storage.js";
import { describe, stakeLine } from "../rules/words.js";
import { inPlay, seated } from "./context.js";
import { Lazy } from "./lazy.js";

/**
 * @import {Table} from "./context.js"
 * @typedef {{code?: string, message: string}} Refusal
 */

const NAMES_LISTED = 4;
const JOINING_MS = 30000;

const loadTeamField = () => import("./teams.js").then((module) => module.TeamField);
const loadAsk = () => import("../host/ask.js").then((module) => module.ThatsMe);

/** @param {{state: Table["state"]}} props */
export const HouseRules = ({ state }) =>
  bullets("house-rules", describe(state, inPlay(state) ? state.game?.limit : undefined));

/**
 * Posts a request for a seat, then refreshes the connection so that it acts for that seat.
 * @param {Table} table
 * @param {string} route
 * @param {() => void} onDone
 */
export function useEntry({ state, store }, route, onDone) {
  const [{ busy, refusal }, setProgress] = useState(/** @type {{busy?: boolean, refusal?: Refusal}} */ ({}));
  /** @param {object} body */
  async function enter(body) {
    if (busy) return;
    if (!navigator.cookieEnabled) {
      return setProgress({
        refusal: { message: gettext("Allow cookies for this site: one keeps your seat.") },
      });
    }
    setProgress({ busy: true });
    try {
      await withId(body, (sent) => api(`/tables/${state.code}/${route}`, sent));
      onDone();
    } catch (error) {
      setProgress({ refusal: /** @type {Refusal} */ (error) });
    }
    // Refresh after a failure too: the seat may have been given, and only the response lost.
    store.connection.refresh();
  }
  return { enter, busy, error: refusal?.message ?? "", taken: refusal?.code === "name_taken" };
}

/**
 * @param {object} props
 * @param {Table} props.table
 * @param {string} props.label
 * @param {string} [props.name]
 * @param {boolean} [props.atOnce] Whether to send that name without a tap.
 * @param {(name: string) => void} props.onDone
 * @param {(name: string) => void} [props.onMine] For a taken name that is the person's own.
 */
export function NameForm({ table, label, name: suggested = "", atOnce, onDone, onMine }) {
  const { state } = table;
  const [name, setName] = useState(suggested);
  // Send the terms that showed when the form opened. The keyboard may hide a raise, which needs new consent.
  const [terms] = useState(state.door.terms);
  const [team, setTeam] = useState("");
  const picking = state.door.teams.open;
  const join = () => enter({ name, terms, ...(picking && team && { team }) });
  const { enter, busy, error, taken } = useEntry(table, "players", () => onDone(name));
  useEffect(() => {
    if (atOnce) join();
  }, []);
  const yours = gettext("Someone here has that name. If it is not you, choose another.");
  const input = h("input", {
    value: name,
    onInput: (event) => setName(event.currentTarget.value),
    required: true,
    autocomplete: "nickname",
    enterkeyhint: "go",
    "aria-invalid": error !== "",
    "aria-describedby": "name-error",
  });
  return h(
    "form",
    { class: "name-form inline-form", onSubmit: submitting(join) },
    picking && h(Lazy, { load: loadTeamField, props: { state, value: team, onChange: setTeam } }),
    h("label", { class: "field" }, label, input),
    h("button", { class: "button primary", "aria-disabled": busy }, gettext("Sit in")),
    h("p", { id: "name-error", class: "error", role: "alert" }, taken && onMine ? yours : error),
    taken &&
      onMine &&
      button(gettext("That’s me"), () => onMine(name), "primary", { style: { gridColumn: "1 / -1" } }),
  );
}

/** @param {Table["state"]} state */
function company(state) {
  const names = seated(state).map((player) => player.name);
  const count = names.length - NAMES_LISTED;
  const more = count > 0 ? [fill(ngettext("%(count)s other", "%(count)s others", count), { count })] : [];
  const shown = list([...names.slice(0, NAMES_LISTED), ...more]);
  return names.length
    ? fill(gettext("Playing: %(names)s"), { names: shown })
    : gettext("Be the first to sit in");
}

/** The name that was typed under this table's code on the home page, a moment ago. */
function nameFromHome() {
  const joining = recall("joining");
  remember("joining", null);
  return joining && Date.now() - joining.at < JOINING_MS ? String(joining.name) : null;
}

/** @param {{table: Table, lostPlace: boolean, onWatch: () => void}} props */
export function Join({ table, lostPlace, onWatch }) {
  const { state } = table;
  const [given, setGiven] = useState(nameFromHome);
  const [asking, setAsking] = useState(recall(`ask.${state.code}`) ? "" : null);
  function onBack() {
    setGiven(null);
    setAsking(null);
  }
  if (asking !== null) {
    const ask = h(Lazy, { load: loadAsk, props: { table, name: asking, onBack } });
    return h("main", { class: "table page stack", "data-phase": "join" }, ask);
  }
  const { tiles, start } = state.settings.rules;
  const open = start ?? Array.from({ length: tiles }, (_, index) => index + 1);
  const form = h(NameForm, {
    table,
    label: gettext("Your name"),
    name: given ?? recall("name") ?? "",
    atOnce: given !== null && !state.offers.staked && !state.door.teams.open,
    onMine: setAsking,
    onDone: (name) => remember("name", name),
  });
  return h(
    "main",
    { class: "table page stack welcome", "data-phase": "join" },
    lostPlace && h(LostPlace, { code: state.code }),
    h(Box, { count: tiles, open }, h("h2", null, gettext("Pull up a stool")), h("p", null, company(state))),
    h("p", { class: "stake chalk" }, stakeLine(state)),
    h("section", { class: "card" }, h("h2", null, gettext("House rules")), h(HouseRules, { state })),
    h(
      "div",
      { class: "buttons" },
      button(gettext("Played here before?"), () => setAsking("")),
      link(gettext("Language"), `/language?next=${encodeURIComponent(location.pathname)}`),
    ),
    h(
      "div",
      { class: "actions" },
      state.door.locked ? h("p", { class: "sign" }, gettext("The host has locked this table.")) : form,
      button(gettext("Just watch"), onWatch, "quiet"),
    ),
  );
}
