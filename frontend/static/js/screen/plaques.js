/** The two figures that everyone asks for: the score to beat and the pool. Without either, the game's terms. */

import { gettext } from "../lib/i18n.js";
import { money } from "../lib/money.js";
import { h } from "../lib/preact.js";
import { describe, stakeLine } from "../rules/words.js";
import { few, lettered } from "./words.js";

/** @param {{state: import("../lib/types.js").State}} props */
export function Plaques({ state }) {
  const { game, round, pool, settings } = state;
  const { stakes, format } = settings;
  const staked = pool > 0 || stakes.round > 0 || stakes.game > 0;
  const contest = round && format.kind !== "tug" && round.seats.length > 1;
  if (!round || !(staked || contest)) {
    const terms = staked ? stakeLine(settings) : describe(settings, game?.limit)[0];
    return h("p", { class: "plaque chalk terms", style: lettered(terms) }, h("span", null, terms));
  }
  const holders = round.seats.filter((seat) => round.scores[seat] === round.to_beat);
  const bare = money(pool, stakes, { bare: true });
  const unit = stakes.unit === "points" ? gettext("points") : stakes.unit;
  return [
    contest && plaque("to-beat", gettext("To beat"), String(round.to_beat ?? "–"), few(state, holders)),
    staked && plaque("pool", gettext("Pool"), bare, bare.includes(unit) ? "" : unit),
  ];
}

/** @type {(kind: string, title: string, figure: string, detail: string) => import("preact").ComponentChild} */
function plaque(kind, title, figure, detail) {
  return h(
    "p",
    { class: `plaque chalk ${kind}` },
    h("span", null, title),
    h("strong", { style: lettered(figure) }, figure),
    h("bdi", { class: "one-line" }, detail),
  );
}
