// The record and the review of a game, as docs/interface.md describes them.

/** @typedef {{tiles: number[] | null, dice: number | null}} Move */
/** @typedef {"rounds" | "game" | "boxes" | "score"} Measure */
/** @typedef {"shut" | "mean" | "round" | "stakes" | "game" | "survive"} Objective */
/** @typedef {{best: Move, cost: number, objective: Objective, objective_cost: number}} Mistake */

/**
 * @typedef {object} Step
 * @property {number} index
 * @property {"rolled" | "shut" | "undone" | "turn_ended"} kind
 * @property {number} round
 * @property {string} player
 * @property {number[]} open
 * @property {number[] | null} roll
 * @property {Move | null} move
 * @property {number | null} score
 * @property {Record<string, number>} chances
 * @property {Mistake | null} mistake
 * @property {boolean} hinted
 * @property {boolean} stand_in
 * @property {boolean} undone
 */

/**
 * @typedef {object} Account
 * @property {string} player
 * @property {number} start
 * @property {number} luck
 * @property {number} choices
 * @property {number} result
 * @property {number} decisions
 * @property {number} mistakes
 * @property {number} hints
 */

/**
 * @typedef {object} Review
 * @property {Measure} measure
 * @property {boolean} exact
 * @property {number} first_round
 * @property {Step[]} steps
 * @property {number} steps_left_out
 * @property {Account[]} accounts
 */

/** @typedef {{type: "rolled", player: string, n: number, dice: number[]}} Rolled */
/**
 * @typedef {{type: "turn_ended", player: string, open: number[], score: number, reason: string,
 *   stand_in: boolean}} TurnEnded
 */
/**
 * @typedef {Rolled | TurnEnded
 *   | {type: "round_dealt", number: number}
 *   | {type: "hinted" | "score_undone", player: string}
 *   | {type: "round_ended", winners: string[]}
 *   | {type: "game_ended", winners: string[], early: boolean}} RecordedEvent The kinds that this page reads.
 */

/**
 * @typedef {object} GameRecord
 * @property {number} number
 * @property {import("../lib/types.js").Settings} settings
 * @property {Record<string, {name: string, level: string | null}>} players
 * @property {string} commitment
 * @property {string[]} salts
 * @property {string | null} seed
 * @property {RecordedEvent[]} events
 */

/** @typedef {{record: GameRecord, review: Review, at: number, onStep: (at: number) => void}} StepProps */

export {};
