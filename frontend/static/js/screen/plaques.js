/** The small signs: the score to beat, the pools, who is out, the final box and the way to join. */

import { poolsOf } from "../board/pools.js";
import { fill, gettext, list, percent } from "../lib/i18n.js";
import { money } from "../lib/money.js";
import { h } from "../lib/preact.js";
import { describe, entryTerms, stakeLine } from "../rules/words.js";
import { exitLine } from "../table/story.js";
import { flatTiles } from "./card.js";
import { againLine, hasPodium } from "./podium.js";
import { finalWords } from "./stage.js";
import { few, isDecider, lettered, teamsLine } from "./words.js";

/**
 * @import {State} from "../lib/types.js"
 * @import {Live} from "./words.js"
 */

/** @param {Live} live */
export function Plaques(live) {
  const { view, state } = live;
  const { game, round, pool, offers } = state;
  if (game?.over) return afterwards(live);
  const exits = view.result && exitLine(state);
  if (exits) return sentence("exits", exits);
  const staked = pool > 0 || offers.staked;
  const contest = round && offers.scored && round.seats.length > 1 && !view.result;
  if (!round || !(staked || contest))
    return sentence("terms", staked ? stakeLine(state) : describe(state, game?.limit)[0]);
  return [contest && target(state), staked && pools(state)];
}

/**
 * The score to aim for. It is called "To beat" only if it decides the game. It is computed from the scores on
 * show, since the server's figure includes rolls that are still being animated.
 * @param {State} state
 */
function target(state) {
  const { game, round } = state;
  if (!game || !round) return null;
  const cut = cutOf(state);
  if (cut !== null) return plaque("to-beat", gettext("To go through"), String(cut), gettext("or lower"));
  const finished = Object.keys(round.scores).filter((seat) => !game.out.includes(seat) || round.tie_break);
  const byTotal = !round.tie_break && game.standing.to_beat !== null;
  const figures = byTotal ? game.totals : round.scores;
  const best = Math.min(...finished.map((seat) => figures[seat]));
  const holders = finished.filter((seat) => figures[seat] === best);
  const title = isDecider(state)
    ? gettext("To beat")
    : byTotal
      ? gettext("Total to beat")
      : gettext("Round’s best");
  return plaque("to-beat", title, holders.length ? String(best) : "–", few(state, holders));
}

/**
 * The highest total that would survive a cup's stage so far. The worst total always goes out.
 * @param {State} state
 */
function cutOf({ game, round }) {
  const stage = game?.stage;
  if (!stage || stage.cut === null) return null;
  const finished = Object.keys(round?.scores ?? {}).flatMap((seat) => stage.totals[seat] ?? []);
  const cut = finished.sort((a, b) => a - b)[stage.through - 1] ?? null;
  return cut === Math.max(...finished) ? Math.max(cut - 1, 0) : cut;
}

/** @param {State} state */
function pools(state) {
  const { stakes } = state.settings;
  const bare = (/** @type {number} */ amount) => money(amount, stakes, { bare: true });
  const all = poolsOf(state);
  if (all.length > 1) {
    const heads = ["", gettext("Holds"), gettext("To first")];
    const rows = all.map(({ name, amount, first }) => [name, bare(amount), bare(first)]);
    const widths = heads.map((head, column) =>
      Math.max(...[head, ...rows.map((row) => row[column])].map((text) => lettered(text)["--letters"])),
    );
    const cells = rows.map(([name, amount, first], row) => [
      h("span", null, name),
      h("b", { "data-pool": all[row].kind }, amount),
      h("span", null, first),
    ]);
    const style = { "--letters": widths[0] + widths[1] + widths[2] + 2 };
    return h(
      "p",
      { class: "plaque chalk pools", style },
      heads.map((head) => h("small", null, head)),
      cells,
    );
  }
  const [{ kind = undefined, name = gettext("Pool"), amount = 0, first = 0 } = {}] = all;
  const unit = stakes.unit === "points" ? gettext("points") : stakes.unit;
  const prize = first !== amount && fill(gettext("%(amount)s to first"), { amount: money(first, stakes) });
  return plaque("pool", name, bare(amount), prize || (bare(amount).includes(unit) ? "" : unit), kind);
}

/** @param {{prizes: number[]}} terms */
function prizesLine({ prizes }) {
  const shares = prizes.map((share) => percent(share / 100));
  return shares.length > 1 ? fill(gettext("Prizes: %(shares)s"), { shares: list(shares) }) : "";
}

/** @param {Live} live */
export function NightPlaque({ state }) {
  const entry = state.settings.stakes.night > 0;
  return sentence("terms", (entry && prizesLine(entryTerms(state))) || gettext("Thank you for playing"));
}

/**
 * The podium takes the box's place, so the final box is kept here: the winner's, where all played at once.
 * @param {Live} live
 */
function afterwards(live) {
  const { view, state } = live;
  const [winner = ""] = state.game?.winners ?? [];
  const final = view.final ?? (view.boxes[winner] && { player: winner, ...view.boxes[winner] });
  if (!hasPodium(state)) return sentence("terms", againLine(live));
  const news = teamsLine(state) || (state.settings.stakes.game > 0 && prizesLine(state.settings.stakes));
  if (news) return sentence("terms", news);
  if (!final) return sentence("terms", describe(state, state.game?.limit)[0]);
  const [whose, why] = finalWords(state, final);
  return h(
    "div",
    { class: "plaque chalk final-box" },
    line(whose),
    flatTiles(state.settings.rules.tiles, final.open),
    line(why),
  );
}

const line = (text = "") => h("span", { class: "one-line", style: lettered(text) }, text);

/** @type {(kind: string, text: string) => import("preact").ComponentChild} */
const sentence = (kind, text) =>
  h("p", { class: `plaque chalk sentence ${kind}`, style: lettered(text) }, h("span", null, text));

/** @type {(kind: string, title: string, figure: string, detail: string, pool?: string) => import("preact").ComponentChild} */
const plaque = (kind, title, figure, detail, pool) =>
  h(
    "p",
    { class: `plaque chalk ${kind}` },
    line(title),
    h("strong", { key: figure, "data-pool": pool, style: lettered(figure) }, figure),
    h("bdi", { class: "one-line", style: lettered(detail) }, detail),
  );

/**
 * @param {object} props
 * @param {State} props.state
 * @param {string} props.site The address that phones can reach; empty if there is none.
 */
export function Join({ state: { code, door }, site }) {
  if (door.locked)
    return h("div", { class: "join shut-out" }, h("p", null, gettext("This table is locked.")));
  const written = h("p", { class: "join-code", dir: "ltr" }, `${code.slice(0, 3)} ${code.slice(3)}`);
  if (!site) {
    const why = gettext(
      "Phones cannot reach this server. Put it on the Wi-Fi and start it without --host, or set SHUTBOX_PUBLIC_URL.",
    );
    return h("div", { class: "join shut-out" }, h("div", null, written, h("p", { class: "join-why" }, why)));
  }
  return h(
    "div",
    { class: "join" },
    h("img", { class: "join-qr", src: `/t/${code}/qr.svg`, alt: gettext("QR code for joining this table") }),
    h(
      "div",
      null,
      h("p", { class: "join-call" }, gettext("Scan to play")),
      h("p", { class: "join-site" }, site.replace(/^https?:\/\//, "")),
      written,
    ),
  );
}
