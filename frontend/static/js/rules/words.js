/** A table's settings in plain words, for people to read before they pay in. */

import { FIGURES, fill, gettext, list, number, percent } from "../lib/i18n.js";
import { money } from "../lib/money.js";
import { placeName } from "../table/story.js";
import { formatOf } from "./formats.js";
import { houseRules } from "./house.js";

/**
 * @import {Settings, State} from "../lib/types.js"
 * @typedef {{prizes: number[], kitty: number}} Shares
 */

/**
 * @param {State} state
 * @param {number | null} [limit] Of a knockout or race, where the settings leave it to the server.
 * @returns {string[]}
 */
export function describe({ settings, offers: { ante, scored } }, limit = null) {
  const { rules, format, clock_s: seconds } = settings;
  const { terms } = formatOf(settings);
  const stop = format.limit ?? limit;
  return [
    terms(format, stop ? number(stop) : gettext("the limit")),
    boxLine(rules),
    ...houseRules(rules).map(({ name, value, words }) => (scored || name !== "scoring") && words(value)[1]),
    format.play === "together" && gettext("Everyone plays at once, each on a box of their own."),
    scored && shutLine(settings),
    format.tie_break && gettext("A drawn game goes to a tie-break."),
    ante && tieLine(settings),
    settings.real_dice && gettext("Played on a real box, with real dice."),
    seconds && !settings.real_dice && fill(gettext("A turn may take %(time)s."), { time: duration(seconds) }),
  ].filter((line) => typeof line === "string");
}

/**
 * How the night's pool is divided. Once open, it keeps its terms whatever the settings say.
 * @type {(state: State) => Shares}
 */
export const entryTerms = ({ night, settings }) => night ?? settings.stakes;

/** @param {State} state */
export function stakeLine(state) {
  const { stakes } = state.settings;
  const { ante, most_lost: most, staked } = state.offers;
  if (!staked) return gettext("No stakes.");
  const say = (/** @type {string} */ line) =>
    fill(line, {
      ante: money(ante, stakes),
      most: money(most, stakes),
      game: money(stakes.game, stakes),
      night: money(stakes.night, stakes),
    });
  const forGame = sharesLine(state, stakes);
  const forNight = sharesLine(state, entryTerms(state));
  const differ = stakes.game > 0 && stakes.night > 0 && forGame !== forNight;
  const lines = [
    ante && say(gettext("%(ante)s a round; the most you can lose in a round is %(most)s.")),
    stakes.game && say(forGame ? gettext("%(game)s a game.") : gettext("%(game)s a game, to its winner.")),
    // Terms that both pools share are said once, after both stakes.
    stakes.game && (differ || !stakes.night) && forGame,
    stakes.night && say(gettext("%(night)s to enter the night, paid once at your first roll.")),
    stakes.night && (forNight || (differ && gettext("The night’s pool goes to its champion."))),
    gettext("Shutbox keeps the tally and moves no money."),
  ];
  return lines.filter(Boolean).join(" ");
}

/**
 * Empty if the winner takes all.
 * @type {(state: State, shares: Shares) => string}
 */
function sharesLine({ door }, { prizes, kitty }) {
  const cut = fill(gettext("%(share)s of the prize money goes to %(kitty)s first."), {
    share: percent(kitty / 100),
    kitty: door.kitty ?? gettext("the kitty"),
  });
  return [kitty && cut, prizes.length > 1 && prizesLine(prizes)].filter(Boolean).join(" ");
}

/** @param {number[]} shares In per cent, by place. */
function prizesLine(shares) {
  const prizes = shares.map((share, index) =>
    fill(gettext("%(share)s to %(place)s"), { share: percent(share / 100), place: placeName(index + 1) }),
  );
  return fill(gettext("Prizes: %(prizes)s."), { prizes: list(prizes) });
}

const SECONDS_IN = { day: 86_400, hour: 3600, minute: 60 };

/**
 * In the largest unit that it fills exactly.
 * @param {number} seconds
 */
export function duration(seconds) {
  const [unit, size] = Object.entries(SECONDS_IN).find(([, size]) => seconds % size === 0) ?? ["second", 1];
  return (seconds / size).toLocaleString(FIGURES, { style: "unit", unit, unitDisplay: "long" });
}

/** @param {Settings["rules"]} rules */
function boxLine({ tiles, start }) {
  return start && start.length < tiles
    ? fill(gettext("Open at the start: %(tiles)s."), { tiles: list(start) })
    : fill(gettext("Tiles 1 to %(tiles)s."), { tiles });
}

/** @param {Settings} settings */
function shutLine({ format }) {
  if (format.play === "together") return gettext("Shut boxes draw with each other.");
  if (format.equal_turns) return gettext("Everyone gets a turn, and shut boxes draw with each other.");
  return formatOf({ format }).tally === "wins"
    ? gettext("A shut box wins the round at once.")
    : gettext("A shut box wins the round; the others still play for their totals.");
}

/** @param {Settings} settings */
function tieLine({ stakes }) {
  return stakes.tie === "carry"
    ? gettext("A shut box collects double. After a draw, the pool carries over.")
    : gettext("A shut box collects double. A draw splits the pool.");
}
