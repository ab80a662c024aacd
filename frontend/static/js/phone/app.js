import { button } from "../lib/controls.js";
import { sign } from "../lib/elements.js";
import { gettext } from "../lib/i18n.js";
import { Fragment, h, useEffect, useRef, useState } from "../lib/preact.js";
import { recall, remember } from "../lib/storage.js";
import { useView } from "../table/store.js";
import { ownTurn, turnKey } from "../table/turns.js";
import { hostAmong, inPlay, seated } from "./context.js";
import { Header } from "./header.js";
import { Join } from "./join.js";
import { Lazy } from "./lazy.js";
import { Lobby } from "./lobby.js";
import { Notices } from "./notices.js";
import { Play } from "./play/play.js";
import { useShield } from "./shield.js";

/**
 * @import {Table} from "./context.js"
 * @typedef {object} AppProps
 * @property {import("../table/store.js").TableStore} store
 * @property {() => Promise<unknown>} salt
 * @property {string | null} site
 * @property {boolean} startNow
 * @property {string | null} pass
 */

/** Refusals that are not shown: a double tap or another tab acted first, and the table shows the outcome. */
const OVERTAKEN = ["stale", "not_your_turn"];

/** @type {(state: Table["state"], you: string[]) => string} */
const sceneOf = (state, you) =>
  `${inPlay(state)}/${turnKey(state, ownTurn(state, you))}/${state.round?.step}`;

const loadClaim = () => import("./claim.js").then((module) => module.Claim);
const loadSheets = () => import("./sheets/sheets.js").then((module) => module.Sheets);

/** @param {AppProps} props */
export function App(props) {
  const view = useView(props.store);
  if (view.state && view.status !== "gone" && view.status !== "locked")
    return h(AtTable, { ...props, view, state: view.state });
  const words = {
    gone: gettext("This table has closed, or its code has changed."),
    locked: gettext("The host has locked this table."),
    reconnecting: gettext("The table cannot be reached. Still trying…"),
    connecting: gettext("Opening the box…"),
    online: gettext("Opening the box…"),
    slow: gettext("Opening the box…"),
  };
  return h(
    "main",
    { class: "page stack notice" },
    h("h1", null, "Shutbox"),
    h("p", { role: "status" }, words[view.status]),
    ["gone", "reconnecting"].includes(view.status) && h("a", { class: "button", href: "/" }, gettext("Home")),
  );
}

/** @param {AppProps & Pick<Table, "view" | "state">} props */
function AtTable({ store, salt, site, startNow, pass, view, state }) {
  const [sheet, open] = useState(/** @type {import("./context.js").SheetName | null} */ (null));
  const [refusal, setRefusal] = useState("");
  const mine = state.players.filter(({ id, status }) => view.you.includes(id) && status !== "removed");
  const host = hostAmong(state, view.you);
  const hosting = host !== undefined;

  /** @type {Table["act"]} */
  function act(type, fields) {
    setRefusal("");
    return store.send(type, fields).catch(({ code, message }) => {
      // A stale `sit_in` is shown all the same, because it means that the stakes have risen.
      if (!OVERTAKEN.includes(code) || type === "sit_in") setRefusal(message);
      return null;
    });
  }
  /** @type {Table["start"]} */
  const start = (fields) => salt().then(() => act("start", fields));
  useEffect(() => {
    if (startNow && hosting && !inPlay(state)) start();
  }, []);

  // Clear a refusal when the table changes, since it may no longer apply.
  useEffect(() => setRefusal(""), [seated(state).length, state.settings, sceneOf(state, view.you)]);
  useShield(sceneOf(state, view.you));

  /** @type {Table} */
  const table = { store, view, state, mine, host, hosting, site, act, start, open };
  return h(
    Fragment,
    null,
    h(Header, { table }),
    h(Body, { table, pass }),
    h(
      "div",
      { role: "alert", class: "refusal" },
      refusal &&
        sign(
          "bad",
          refusal,
          button(gettext("OK"), () => setRefusal("")),
        ),
    ),
    sheet && h(Lazy, { load: loadSheets, props: { table, sheet }, onClose: () => open(null) }),
  );
}

/** @param {{table: Table, pass: string | null}} props */
function Body({ table, pass }) {
  const { state, mine } = table;
  const [claiming, setClaiming] = useState(pass);
  const [watching, setWatching] = useState(recall("watching") === state.code);
  const hadPlace = useRef(false);
  hadPlace.current ||= mine.length > 0;
  useEffect(() => {
    scrollTo(0, 0);
  }, [inPlay(state), mine.length > 0, watching]);

  /** @param {boolean} on */
  function watch(on) {
    remember("watching", on ? state.code : null);
    setWatching(on);
  }
  if (claiming)
    return h(Lazy, { load: loadClaim, props: { table, pass: claiming, onDone: () => setClaiming(null) } });
  if (!mine.length && !watching)
    return h(Join, { table, lostPlace: hadPlace.current, onWatch: () => watch(true) });
  const signs = h(Notices, { table, onJoin: () => watch(false) });
  return inPlay(state) ? h(Play, { table, signs }) : h(Lobby, { table, signs });
}
