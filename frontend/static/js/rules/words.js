/** A table's settings in plain words, for people to read before they pay in. */

import { fill, gettext, list, ngettext, number } from "../lib/i18n.js";
import { money } from "../lib/money.js";

/** @typedef {import("../lib/types.js").Settings} Settings */

/**
 * @param {Settings} settings
 * @param {number | null} [limit] Of a knockout or race, where the settings leave it to the server.
 * @returns {string[]}
 */
export function describe(settings, limit = null) {
  const { rules, format, clock_s: seconds } = settings;
  const tug = format.kind === "tug";
  return [
    formatLine(format, format.limit ?? limit),
    boxLine(rules),
    payLine(rules),
    diceLine(rules),
    !tug && scoringLine(rules),
    !tug && shutLine(format),
    tieLine(settings),
    settings.real_dice && gettext("Played on a real box, with real dice."),
    seconds && !settings.real_dice && fill(gettext("A turn may take %(seconds)s seconds."), { seconds }),
  ].filter((line) => typeof line === "string");
}

/** @param {Settings} settings */
export function stakeLine({ stakes, format }) {
  const ante = format.kind === "tug" ? 0 : stakes.round;
  if (!ante && !stakes.game) return gettext("No stakes.");
  const amounts = {
    ante: money(ante, stakes),
    most: money(2 * ante, stakes),
    game: money(stakes.game, stakes),
  };
  const lines = [
    ante && gettext("%(ante)s a round; the most you can lose in a round is %(most)s."),
    stakes.game && gettext("%(game)s a game, to its winner."),
    gettext("Shutbox keeps the tally and moves no money."),
  ];
  return fill(lines.filter(Boolean).join(" "), amounts);
}

/** @type {(format: Settings["format"], limit: number | null) => string} */
function formatLine({ kind, rounds }, limit) {
  const values = { rounds: number(rounds ?? 0), limit: limit ? number(limit) : gettext("the limit") };
  const lines = {
    rounds: rounds
      ? ngettext(
          "%(rounds)s round: the lowest score wins.",
          "%(rounds)s rounds: most rounds won wins.",
          rounds,
        )
      : gettext("Rounds go on until the host stops: most rounds won wins."),
    totals: ngettext(
      "Scores add up over %(rounds)s round: the lowest total wins.",
      "Scores add up over %(rounds)s rounds: the lowest total wins.",
      rounds ?? 0,
    ),
    knockout: gettext("Knockout: reach %(limit)s and you are out. The last one left wins."),
    race: gettext("Race: when a total reaches %(limit)s, the lowest total wins."),
    tug: gettext(
      "Tug: one player wins by shutting every tile, the other by opening them all. A double earns a spare roll.",
    ),
  };
  return fill(lines[kind], values);
}

/** @param {Settings["rules"]} rules */
function boxLine({ tiles, start }) {
  return start && start.length < tiles
    ? fill(gettext("Open at the start: %(tiles)s."), { tiles: list(start) })
    : fill(gettext("Tiles 1 to %(tiles)s."), { tiles });
}

/** @param {Settings["rules"]} rules */
const payLine = ({ pay }) =>
  ({
    any: gettext("Shut any tiles that add up to the roll."),
    two_at_most: gettext("Shut one or two tiles that add up to the roll."),
    jackpot: gettext("Shut one tile a roll: either die, or their sum."),
  })[pay];

/** @param {Settings["rules"]} rules */
const diceLine = ({ pay, one_die }) =>
  ({
    high_shut: gettext("You may roll one die once no tile above 6 is open."),
    under_six: gettext("You may roll one die once the open tiles total 5 or less."),
    six_or_less: gettext("You may roll one die once the open tiles total 6 or less."),
    never: gettext("Always two dice."),
  })[pay === "jackpot" ? "never" : one_die];

/** @param {Settings["rules"]} rules */
const scoringLine = ({ scoring }) =>
  ({
    sum: gettext("Your score is the sum of the tiles left open."),
    digital: gettext("Your score is the open tiles read as one number: 1, 2 and 5 make 125."),
    count: gettext("Your score is the number of tiles left open."),
  })[scoring];

/** @param {Settings["format"]} format */
function shutLine({ kind, equal_turns }) {
  if (equal_turns) return gettext("Everyone gets a turn, and shut boxes draw with each other.");
  return kind === "rounds"
    ? gettext("A shut box wins the round at once.")
    : gettext("A shut box wins the round; the others still play for their totals.");
}

/** @param {Settings} settings */
function tieLine({ stakes, format }) {
  if (!stakes.round || format.kind === "tug") return null;
  return stakes.tie === "carry"
    ? gettext("A shut box collects double. After a draw, the pool carries over.")
    : gettext("A shut box collects double. A draw splits the pool.");
}
