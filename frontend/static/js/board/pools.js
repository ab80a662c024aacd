/** The pools of the round, the game and the night. */

import { gettext } from "../lib/i18n.js";

/**
 * @typedef {object} Pool
 * @property {"round" | "game" | "night"} kind
 * @property {string} name
 * @property {number} amount
 * @property {number} first What first place alone would take from it as it stands.
 */

/** @type {[Pool["kind"], string][]} */
const NAMES = [
  ["round", gettext("Round pool")],
  ["game", gettext("Game pool")],
  ["night", gettext("Night pool")],
];

/**
 * The pools that hold anything.
 * @type {(state: import("../lib/types.js").State) => Pool[]}
 */
export const poolsOf = ({ pools, first_prize }) =>
  NAMES.filter(([kind]) => pools[kind] > 0).map(([kind, name]) => ({
    kind,
    name,
    amount: pools[kind],
    first: first_prize[kind],
  }));
