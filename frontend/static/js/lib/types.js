/** Short names for the types that `npm run lint` generates from the server's schemas. */

/**
 * @import * as Schemas from "../../../schemas"
 *
 * @typedef {Schemas.State} State
 * @typedef {Schemas.Settings} Settings
 * @typedef {Schemas.SettingsChange} SettingsChange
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
 * @typedef {Schemas.ServerFrame} Frame
 * @typedef {Schemas.ClientFrame} ClientFrame
 * @typedef {Schemas.ReactionFrame["reaction"]} Reaction
 * @typedef {Schemas.AckFrame} Ack
 * @typedef {Schemas.UpdateFrame["events"][number]} TableEvent
 * @typedef {Schemas.TurnEnded} TurnEnded
 * @typedef {Exclude<ClientFrame["type"], "hello" | "ping" | "react">} CommandName
 * @typedef {{[Name in CommandName]: {type: Name} & Fields<Name>}[CommandName]} Command Without its id.
 *
 * @typedef {TableEvent | Schemas.ReactionFrame | {type: "thrown", player: string} | {type: "synced"}} Cue
 *   An event at the moment that it is shown. `thrown` is the start of a roll; `synced` is a jump to a new state.
 */

/**
 * @template {CommandName} Name
 * @typedef {Omit<Extract<ClientFrame, {type: Name}>, "type" | "id">} Fields
 */

/** @typedef {<Name extends CommandName>(type: Name, fields?: Fields<Name>) => Promise<Ack>} Send */

export {};
