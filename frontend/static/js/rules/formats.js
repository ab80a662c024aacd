/** The words for each format. What a format does is the server's business: games/engine/formats/. */

import { fill, gettext, ngettext, number } from "../lib/i18n.js";

/**
 * @typedef {import("../lib/types.js").Settings["format"]} Format
 * @typedef {import("../lib/types.js").Game} Game
 *
 * @typedef {object} FormatWords
 * @property {string} name
 * @property {string} about For a host who is choosing.
 * @property {(format: Format, limit: string) => string} terms For a player who is about to sit in.
 * @property {(game: Game, format: Format) => string} progress
 * @property {(game: Game, winner: string) => string} [won] What decided a game of several rounds.
 * @property {"wins" | "total"} [tally] What is kept from round to round. Without one, turns have no score.
 * @property {string[]} [roles] What each seat does, where they differ.
 */

/** @type {FormatWords["progress"]} */
const roundOf = (game, { rounds }) =>
  rounds
    ? fill(gettext("Round %(number)s of %(rounds)s"), { number: game.round, rounds })
    : fill(gettext("Round %(number)s"), { number: game.round });

/** @type {(game: Game, winner: string) => string} */
const lowestTotal = (game, winner) =>
  fill(gettext("The lowest total: %(total)s"), { total: game.totals[winner] });

/** @type {Record<Format["kind"], FormatWords>} */
export const FORMATS = {
  rounds: {
    name: gettext("Rounds"),
    about: gettext("Each round stands alone. Most rounds won wins."),
    terms({ rounds }) {
      if (!rounds) return gettext("Rounds go on until the host stops: most rounds won wins.");
      if (rounds === 1) return gettext("1 round: the lowest score wins.");
      const line = ngettext(
        "%(rounds)s round: most rounds won wins.",
        "%(rounds)s rounds: most rounds won wins.",
        rounds,
      );
      return fill(line, { rounds: number(rounds) });
    },
    progress: roundOf,
    won: (game, winner) => fill(gettext("Rounds won: %(wins)s"), { wins: number(game.wins[winner] ?? 0, 2) }),
    tally: "wins",
  },
  totals: {
    name: gettext("Totals"),
    about: gettext("Scores add up over the rounds. The lowest total wins."),
    terms({ rounds }) {
      const line = ngettext(
        "Scores add up over %(rounds)s round: the lowest total wins.",
        "Scores add up over %(rounds)s rounds: the lowest total wins.",
        rounds ?? 0,
      );
      return fill(line, { rounds: number(rounds ?? 0) });
    },
    progress: roundOf,
    won: lowestTotal,
    tally: "total",
  },
  knockout: {
    name: gettext("Knockout"),
    about: gettext("Reach the limit and you are out. The last one left wins."),
    terms: (_, limit) =>
      fill(gettext("Knockout: reach %(limit)s and you are out. The last one left wins."), { limit }),
    progress: ({ round, limit }) =>
      fill(gettext("Round %(number)s, out at %(limit)s"), { number: round, limit: limit ?? 0 }),
    won: (game, winner) =>
      game.out.includes(winner) ? lowestTotal(game, winner) : gettext("The last one standing"),
    tally: "total",
  },
  race: {
    name: gettext("Race"),
    about: gettext("When a total reaches the limit, the lowest total wins."),
    terms: (_, limit) =>
      fill(gettext("Race: when a total reaches %(limit)s, the lowest total wins."), { limit }),
    progress: ({ round, limit }) =>
      fill(gettext("Round %(number)s, ends at %(limit)s"), { number: round, limit: limit ?? 0 }),
    won: lowestTotal,
    tally: "total",
  },
  tug: {
    name: gettext("Tug"),
    about: gettext("For two: one shuts the tiles, the other opens them again."),
    terms: () =>
      gettext(
        "Tug: one player wins by shutting every tile, the other by opening them all. A double earns a spare roll.",
      ),
    progress: () => gettext("The tug"),
    roles: [gettext("shuts"), gettext("opens")],
  },
};

/** @param {{format: Pick<Format, "kind">}} settings */
export const formatOf = ({ format }) => FORMATS[format.kind];
