/** The shapes of the frames, as docs/interface.md gives them. */

/**
 * @typedef {object} Rules
 * @property {number} tiles
 * @property {number[] | null} start
 * @property {"any" | "two_at_most" | "jackpot"} pay
 * @property {"high_shut" | "under_six" | "six_or_less" | "never"} one_die
 * @property {"sum" | "digital" | "count"} scoring
 *
 * @typedef {object} Format
 * @property {"rounds" | "totals" | "knockout" | "race" | "tug"} kind
 * @property {number | null} rounds
 * @property {number | null} limit
 * @property {boolean} equal_turns
 *
 * @typedef {{round: number, game: number, tie: "split" | "carry", unit: string, decimals: number}} Stakes
 *
 * @typedef {object} Settings
 * @property {Rules} rules
 * @property {Format} format
 * @property {Stakes} stakes
 * @property {number} pace_ms
 * @property {number | null} clock_s
 * @property {boolean | null} hints
 * @property {boolean | null} chances
 * @property {"shut" | "mean"} solo_goal
 * @property {boolean} real_dice
 *
 * @typedef {"beginner" | "easy" | "medium" | "hard" | "expert"} Level
 *
 * @typedef {object} Player
 * @property {string} id
 * @property {string} name
 * @property {Level | null} level
 * @property {boolean} host
 * @property {number} balance
 * @property {"seated" | "sitting_out" | "left" | "removed"} status
 * @property {boolean} phone
 *
 * @typedef {Record<string, number>} BySeat
 *
 * @typedef {object} Game
 * @property {number} number
 * @property {number} round
 * @property {boolean} over
 * @property {boolean} early
 * @property {number | null} limit
 * @property {string[]} winners
 * @property {BySeat} totals
 * @property {BySeat} wins
 * @property {string[]} out
 *
 * @typedef {object} Round
 * @property {number} number
 * @property {string[]} seats
 * @property {BySeat} scores
 * @property {number | null} to_beat
 * @property {string | null} next
 * @property {string[]} winners
 * @property {number | null} confirm_step
 *
 * @typedef {object} LastRound
 * @property {number} number
 * @property {string[]} seats
 * @property {BySeat} scores
 * @property {string[]} winners
 * @property {BySeat} net
 * @property {number} carried
 *
 * @typedef {object} Turn
 * @property {string} player
 * @property {number} step
 * @property {number[]} open
 * @property {number[] | null} roll
 * @property {number[][]} ways
 * @property {number[]} dice
 * @property {boolean} can_undo
 * @property {boolean} reopening
 * @property {boolean} spare
 * @property {boolean} stand_in
 * @property {number | null} deadline
 *
 * @typedef {object} State
 * @property {string} code
 * @property {Settings} settings
 * @property {string} commitment
 * @property {{locked: boolean, paused: boolean, away_host: string | null}} door
 * @property {Player[]} players
 * @property {number} pool
 * @property {Game | null} game
 * @property {Round | null} round
 * @property {LastRound | null} last_round
 * @property {Turn | null} turn
 *
 * @typedef {{type: string, [field: string]: any}} Frame
 * @typedef {{type: string, [field: string]: any}} TableEvent
 * @typedef {{type: "error", code: string, message: string}} Refusal
 * @typedef {{step: number, chances: BySeat, exact: boolean}} Chances
 * @typedef {{tiles?: number[] | null, dice?: number | null, value: number}} HintOption
 * @typedef {HintOption & {exact: boolean, objective: string, options: HintOption[]}} Hint
 *
 * @typedef {(type: string, fields?: Record<string, unknown>) => Promise<Frame>} Send
 * @typedef {{state: State, you: string[], present: string[], send: Send, onClose: () => void}} PanelProps
 */

export {};
