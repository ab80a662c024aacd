/** The small signs: the score to beat, the pool, who is out, the final box and the way to join. */

import { gettext } from "../lib/i18n.js";
import { money } from "../lib/money.js";
import { h } from "../lib/preact.js";
import { describe, stakeLine } from "../rules/words.js";
import { exitLine } from "../table/story.js";
import { flatTiles } from "./card.js";
import { hasPodium } from "./podium.js";
import { finalWords } from "./stage.js";
import { againLine, few, lettered } from "./words.js";

/** @param {import("./words.js").Shown} props */
export function Plaques({ view, state }) {
  const { game, round, pool, settings, offers } = state;
  if (game?.over) return afterwards({ view, state });
  const exits = view.result && exitLine(state);
  if (exits) return sentence("exits", exits);
  const staked = pool > 0 || offers.staked;
  const contest = round && offers.scored && round.seats.length > 1 && !view.result;
  if (!round || !(staked || contest))
    return sentence("terms", staked ? stakeLine(state) : describe(state, game?.limit)[0]);
  const holders = round.seats.filter((seat) => round.scores[seat] === round.to_beat);
  const cut = cutOf(state);
  const { stakes } = settings;
  const bare = money(pool, stakes, { bare: true });
  const unit = stakes.unit === "points" ? gettext("points") : stakes.unit;
  return [
    contest &&
      (cut === null
        ? plaque("to-beat", gettext("To beat"), String(round.to_beat ?? "–"), few(state, holders))
        : plaque("to-beat", gettext("To go through"), String(cut), gettext("or lower"))),
    staked && plaque("pool", gettext("Pool"), bare, bare.includes(unit) ? "" : unit),
  ];
}

/**
 * The server's own cut counts scores whose dice are still in the air here.
 * @param {import("../lib/types.js").State} state
 */
function cutOf({ game, round }) {
  const stage = game?.stage;
  if (!stage || stage.cut === null) return null;
  const finished = Object.keys(round?.scores ?? {}).flatMap((seat) => stage.totals[seat] ?? []);
  return finished.sort((a, b) => a - b)[stage.through - 1] ?? null;
}

/**
 * The podium takes the box's place, so the final box is kept here: the winner's, where all played at once.
 * @param {import("./words.js").Shown} shown
 */
function afterwards({ view, state }) {
  const [winner = ""] = state.game?.winners ?? [];
  const final = view.final ?? (view.boxes[winner] && { player: winner, ...view.boxes[winner] });
  if (!hasPodium(state)) return sentence("terms", againLine(state));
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

/** @type {(kind: string, title: string, figure: string, detail: string) => import("preact").ComponentChild} */
const plaque = (kind, title, figure, detail) =>
  h(
    "p",
    { class: `plaque chalk ${kind}` },
    line(title),
    h("strong", { key: figure, style: lettered(figure) }, figure),
    h("bdi", { class: "one-line", style: lettered(detail) }, detail),
  );

/**
 * @param {object} props
 * @param {import("../lib/types.js").State} props.state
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
