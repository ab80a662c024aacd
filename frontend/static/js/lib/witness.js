/** What this browser saw of each game at the time, for checking the dice against the record afterwards. */

import { recall, remember } from "./storage.js";

/**
 * @typedef {object} Witness What was seen under one commitment. A game that was restored has several.
 * @property {string} code
 * @property {number} number
 * @property {string} commitment
 * @property {string | null} [restored] The table's latest restore at the time, as its state names it.
 * @property {string | null} salt This phone's own, once the server had acknowledged it.
 * @property {Record<string, number[]>} rolls By `rollKey`.
 */

const MOST_GAMES = 30;
const MOST_ROLLS = 1000;

/**
 * Identifies a roll. When seats play together, each numbers its own rolls, so the seat is part of the key.
 * @type {(settings: import("./types.js").Settings, roll: {player: string, n: number}) => string}
 */
export const rollKey = ({ format }, { player, n }) =>
  format.play === "together" ? `${player}:${n}` : `${n}`;

/** @returns {Witness[]} */
function games() {
  const kept = recall("witness");
  return Array.isArray(kept) ? kept : [];
}

/**
 * This browser's notes on a game. They are also matched by commitment, in case the table's code has changed.
 * @type {(code: string, number: number, commitments?: string[]) => Witness[]}
 */
export const notesOn = (code, number, commitments = []) =>
  games().filter(
    (game) => (game.code === code && game.number === number) || commitments.includes(game.commitment),
  );

/**
 * @param {Pick<Witness, "code" | "number" | "commitment" | "restored">} shown
 * @param {{salt?: string, roll?: {key: string, dice: number[]}}} [seen]
 */
export function witness({ code, number, commitment, restored }, { salt, roll } = {}) {
  const all = games();
  const known = all.find((game) => game.commitment === commitment && game.number === number);
  if (known && !salt && !roll) return;
  const game = known ?? { code, number, commitment, restored, salt: null, rolls: {} };
  if (salt) game.salt = salt;
  if (roll && Object.keys(game.rolls).length < MOST_ROLLS) game.rolls[roll.key] ??= roll.dice;
  remember("witness", known ? all : [...all, game].slice(-MOST_GAMES));
}

/** @type {(from: string, to: string) => void} */
export function followCode(from, to) {
  remember(
    "witness",
    games().map((game) => (game.code === from ? { ...game, code: to } : game)),
  );
}

/** @type {(code: string, number: number) => void} */
export function forgetGame(code, number) {
  remember(
    "witness",
    games().filter((game) => game.code !== code || game.number !== number),
  );
}
