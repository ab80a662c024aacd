/** The words for each format. What a format does is the server's business: games/engine/formats/. */

import { fill, gettext, ngettext, number } from "../lib/i18n.js";

/**
 * @import {Game} from "../lib/types.js"
 * @typedef {import("../lib/types.js").Settings["format"]} Format
 *
 * @typedef {object} FormatWords
 * @property {string} name
 * @property {string} about For a host who is choosing.
 * @property {(format: Format, limit: string) => string} terms For a player who is about to sit in.
 * @property {(game: Game, format: Format) => string} progress
 * @property {(game: Game, winner: string) => string} [won] What decided a game of several rounds.
 * @property {(game: Game) => string} [atStake] What this round decides, besides its own winner.
 * @property {(names: string, count: number, game: Game) => string} [exit] Who has just gone out.
 * @property {boolean} [counted] The game is as many rounds as the settings say.
 * @property {boolean} [staged] Totals start again at each stage, so the whole game's say nothing.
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
    counted: true,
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
    counted: true,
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
      game.limit && game.totals[winner] >= game.limit
        ? fill(gettext("The last players all reached %(limit)s. The lowest total wins: %(total)s"), {
            limit: game.limit,
            total: game.totals[winner],
          })
        : gettext("The last one standing"),
    exit: (names, count, { limit }) =>
      fill(
        ngettext("%(names)s is out, at %(limit)s or more", "%(names)s are out, at %(limit)s or more", count),
        { names, limit: limit ?? 0 },
      ),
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
  cup: {
    name: gettext("Cup"),
    about: gettext("Each stage halves the field. The last one left wins."),
    staged: true,
    terms({ rounds }) {
      if (rounds === 1)
        return gettext("Cup: after each round, the better half goes through. The last one left wins.");
      const line = ngettext(
        "Cup: after each stage of %(rounds)s round, the better half goes through. The last one left wins.",
        "Cup: after each stage of %(rounds)s rounds, the better half goes through. The last one left wins.",
        rounds ?? 0,
      );
      return fill(line, { rounds: number(rounds ?? 0) });
    },
    progress({ stage }) {
      const { number = 1, round = 1, through } = stage ?? {};
      const rounds = stage?.rounds ?? 1;
      const lines =
        through === 1
          ? [gettext("The final"), gettext("The final, round %(round)s of %(rounds)s")]
          : [
              gettext("Stage %(number)s of the cup"),
              gettext("Stage %(number)s, round %(round)s of %(rounds)s"),
            ];
      return fill(lines[rounds > 1 ? 1 : 0], { number, round, rounds });
    },
    atStake({ stage }) {
      const count = stage?.through ?? 1;
      if (count === 1) return gettext("The lowest wins the cup");
      return fill(ngettext("The best %(count)s goes through", "The best %(count)s go through", count), {
        count,
      });
    },
    won: () => gettext("The last one left in the cup"),
    exit: (names, count) =>
      fill(ngettext("%(names)s is out of the cup", "%(names)s are out of the cup", count), { names }),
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

/**
 * Whether the game is one round, so that the round's best score and the game's lead are the same thing.
 * @param {{format: Format}} settings
 */
export const isOneRound = ({ format }) => FORMATS[format.kind].counted === true && format.rounds === 1;
