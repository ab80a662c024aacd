/** The night on a phone: when the next game is, whether you are in it, and how the evening stands. */

import { useSecondsUntil } from "../board/clock.js";
import {
  Countdown,
  championLine,
  lastOrdersLine,
  nextMoment,
  nextNightLine,
  nightLine,
  nightPhase,
  nightTable,
  timeOf,
} from "../board/night.js";
import { link } from "../lib/controls.js";
import { paragraph, tableHead } from "../lib/elements.js";
import { fill, gettext, number, pgettext } from "../lib/i18n.js";
import { money } from "../lib/money.js";
import { h } from "../lib/preact.js";
import { loadStylesheet } from "../lib/stylesheet.js";
import { nameOf } from "../table/story.js";
import { Pools } from "./play/extras.js";
import { TeamScores } from "./teams.js";

loadStylesheet("night");

/** @import {Table} from "./context.js" */

const COUNTDOWN_S = 3600;
const LEADERS = 5;

/** @type {(player: Table["mine"][number], alone: boolean) => string} */
function inOrOut({ name, status, missed }, alone) {
  const [you, named] =
    status === "seated" && !missed
      ? [pgettext("playing in the next game", "You are in."), gettext("%(name)s is in.")]
      : [gettext("You are not in."), gettext("%(name)s is not in.")];
  return alone ? you : fill(named, { name });
}

/** @param {{table: Table}} props */
export function NextGame({ table: { state, store, mine } }) {
  const now = () => store.now();
  const until = nextMoment(state) ?? 0;
  const seconds = useSecondsUntil(until, now);
  const phase = nightPhase(state, now());
  const counting = (phase === "break" || phase === "planned") && seconds < COUNTDOWN_S;
  const seats = phase === "last" ? [] : mine.map((player) => inOrOut(player, mine.length === 1));
  return h(
    "div",
    { class: "night-next" },
    h("p", { role: "status" }, nightLine(state, now()), " ", h("b", null, seats.join(" "))),
    counting && h(Countdown, { until, now }),
  );
}

/** @param {{table: Table}} props */
export function Tonight({ table }) {
  const { state } = table;
  const { night, tonight, code } = state;
  // Games that come before a planned night are no part of it, nor are those after it.
  const planned = night !== null && night.games > 0;
  const casual = !planned && (tonight?.games ?? 0) > 1;
  const calendar = night && (!night.begun || night.weekly);
  return [
    night &&
      (planned || !night.over || night.weekly) &&
      h(
        "section",
        { class: "tonight chalk" },
        plan(table),
        planned && h(NightTable, { table }),
        calendar && link(gettext("Add to calendar"), `/api/v1/tables/${code}/night.ics`),
      ),
    casual &&
      h(
        "section",
        { class: "tonight chalk" },
        h("h2", null, gettext("Over the evening")),
        h(NightTable, { table }),
      ),
    h(Pools, { state }),
    h(TeamScores, { state }),
  ];
}

/**
 * The leaders, and this phone's players.
 * @param {{table: Table}} props
 */
function NightTable({ table: { state, view } }) {
  const { tonight, settings } = state;
  const rows = nightTable(state).filter(({ id }, index) => index < LEADERS || view.you.includes(id));
  const staked = Object.keys(tonight?.net ?? {}).length > 0;
  const titles = [gettext("Player"), gettext("Points"), ...(staked ? [gettext("Up or down")] : [])];
  const drawRow = (/** @type {(typeof rows)[number]} */ { id, place, points, net }) =>
    h(
      "tr",
      { key: id, "data-player": id, class: view.you.includes(id) ? "own" : "" },
      h(
        "th",
        { scope: "row" },
        h("span", { class: "night-place" }, place),
        " ",
        h("bdi", null, nameOf(state, id)),
      ),
      h("td", { class: "points" }, number(points, 2)),
      staked && h("td", { class: "net" }, money(net, settings.stakes, { signed: true, bare: true })),
    );
  return rows.length > 0 && h("table", null, tableHead(titles), h("tbody", null, rows.map(drawRow)));
}

/** @param {Table} table */
function plan({ state, store }) {
  const { night } = state;
  if (!night) return null;
  const now = store.now();
  const start = night.begun
    ? gettext("Games start by themselves.")
    : fill(gettext("From %(from)s, games start by themselves."), { from: timeOf(night.starts_at, now) });
  const end = lastOrdersLine(night.ends_at, Math.max(now, night.starts_at));
  return [
    night.over
      ? night.games > 0 && h("h2", { class: "champion" }, championLine(state))
      : [
          h("h2", null, night.begun ? gettext("Tonight") : gettext("Coming up")),
          paragraph(`${start} ${end}`),
        ],
    night.next_starts_at && paragraph(nextNightLine(night.next_starts_at, now)),
  ];
}
