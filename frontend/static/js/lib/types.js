/** Short names for the server's shapes, which `npm run lint` writes from its schemas. */

/**
 * @import * as Schemas from "../../../schemas"
 *
 * @typedef {Required<Schemas.State>} State
 * @typedef {Schemas.Settings} Settings
 * @typedef {Schemas.Rules} Rules
 * @typedef {Schemas.Format} Format
 * @typedef {Schemas.Stakes} Stakes
 * @typedef {Schemas.PlayerState} Player
 * @typedef {NonNullable<Player["level"]>} Level
 * @typedef {Schemas.GameState} Game
 * @typedef {Schemas.RoundState} Round
 * @typedef {Schemas.LastRoundState} LastRound
 * @typedef {Schemas.TurnState} Turn
 * @typedef {Schemas.ErrorFrame} Refusal
 * @typedef {Schemas.ChancesFrame} Chances
 * @typedef {Schemas.Option} HintOption
 * @typedef {Schemas.BestMove} Hint
 *
 * @typedef {{type: string, [field: string]: any}} Frame
 * @typedef {{type: string, [field: string]: any}} TableEvent
 * @typedef {(type: string, fields?: Record<string, unknown>) => Promise<Frame>} Send
 */

export {};
