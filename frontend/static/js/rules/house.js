/** The words for each house rule that is one choice from a menu. The server lists the choices. */

import { fill, gettext } from "../lib/i18n.js";

/**
 * @import {Rules} from "../lib/types.js"
 *
 * @typedef {object} RuleWords
 * @property {string} label
 * @property {(value: any) => string[]} words A choice as the menu has it, then as a player is told it.
 * @property {(rules: Rules) => boolean} [moot] Another rule's words have covered it.
 */

/** @type {(choices: Record<string, string[]>) => RuleWords["words"]} */
const among = (choices) => (value) => choices[value];

/** @type {Record<Exclude<keyof Rules, "tiles" | "start">, RuleWords>} */
const HOUSE_RULES = {
  pay: {
    label: gettext("Paying a roll"),
    words: among({
      any: [gettext("Any tiles that add up to it"), gettext("Shut any tiles that add up to the roll.")],
      two_at_most: [gettext("Two tiles at most"), gettext("Shut one or two tiles that add up to the roll.")],
      jackpot: [
        gettext("One tile: a die, or the sum"),
        gettext("Roll two dice and shut one tile: either die, or their sum."),
      ],
    }),
  },
  one_die: {
    label: gettext("One die is allowed"),
    words: among({
      high_shut: [
        gettext("With no tile above 6 open"),
        gettext("You may roll one die once no tile above 6 is open."),
      ],
      under_six: [
        gettext("With 5 or less left in all"),
        gettext("You may roll one die once the open tiles total 5 or less."),
      ],
      six_or_less: [
        gettext("With 6 or less left in all"),
        gettext("You may roll one die once the open tiles total 6 or less."),
      ],
      never: [gettext("Never"), gettext("Always two dice.")],
    }),
    moot: ({ pay }) => pay === "jackpot",
  },
  scoring: {
    label: gettext("Scoring"),
    words: among({
      sum: [gettext("Sum: 1, 2, 5 score 8"), gettext("Your score is the sum of the tiles left open.")],
      digital: [
        gettext("Digital: 1, 2, 5 score 125"),
        gettext("Your score is the open tiles read as one number: 1, 2 and 5 make 125."),
      ],
      count: [gettext("Count: 1, 2, 5 score 3"), gettext("Your score is the number of tiles left open.")],
    }),
  },
  first: {
    label: gettext("A tile that must go first"),
    words: (tile) =>
      tile
        ? [String(tile), fill(gettext("The first tiles you shut must include the %(tile)s."), { tile })]
        : [gettext("None")],
  },
  unlucky: {
    label: gettext("An unlucky number"),
    words: (total) =>
      total
        ? [String(total), fill(gettext("Rolling %(total)s ends your turn."), { total })]
        : [gettext("None")],
  },
};

/**
 * The rules that have a bearing on this box.
 * @param {Rules} rules
 */
export const houseRules = (rules) =>
  Object.entries(HOUSE_RULES)
    .filter(([, { moot }]) => !moot?.(rules))
    .map(([name, rule]) => ({ ...rule, name, value: rules[/** @type {keyof Rules} */ (name)] }));
