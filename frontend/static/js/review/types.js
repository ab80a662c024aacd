/** Short names for the record and the review of a game, which come from the server's schemas. */

/**
 * @import * as Schemas from "../../../schemas"
 *
 * @typedef {Schemas.Record} GameRecord
 * @typedef {GameRecord["events"][number]} RecordedEvent
 * @typedef {Schemas.Rolled} Rolled
 * @typedef {Schemas.TurnEnded} TurnEnded
 * @typedef {Schemas.Review} Review
 * @typedef {Schemas.Step} Step
 * @typedef {Schemas.Account} Account
 * @typedef {Schemas.Mistake} Mistake
 * @typedef {Schemas.Move} Move
 * @typedef {Schemas.Lesson} Lesson
 * @typedef {Schemas.Puzzle} Puzzle
 * @typedef {Schemas.Answer} Answer
 * @typedef {{record: GameRecord, review: Review, at: number, onStep: (at: number) => void}} StepProps
 */

export {};
