/** What lies on the baize: the dice and a word on what to do with them, or a round's result. */

import { Dice } from "../../box/dice.js";
import { fill, gettext, list } from "../../lib/i18n.js";
import { h } from "../../lib/preact.js";
import { dueFirst, endingLine, flipLine, nameOf, needsLine, sum } from "../../table/story.js";
import { RoundResult } from "../result.js";
import { rollButtons } from "./actions.js";

/** @typedef {{table: import("../context.js").Table, hand: import("./hand.js").Hand, moves: import("./turn.js").Moves}} Props */

/** @type {(state: Props["table"]["state"], turn: import("../../lib/types.js").Turn, picked: number[]) => string} */
function payLine(state, { needs, ways, open }, picked) {
  const [total] = needs;
  const [more, tile] = [total - sum(picked), dueFirst(state, open)];
  if (ways.every((way) => way.length === 1))
    return fill(gettext("Tap tile %(tiles)s"), { tiles: list(needs, "disjunction") });
  if (picked.length) return more ? fill(gettext("%(more)s more to make %(total)s"), { more, total }) : "";
  if (tile) return fill(gettext("Make %(total)s. The %(tile)s must go first."), { total, tile });
  return state.settings.rules.pay === "two_at_most"
    ? fill(gettext("Tap one or two tiles that make %(total)s"), { total })
    : fill(gettext("Tap tiles that add up to %(total)s"), { total });
}

/** @param {Props} props */
function caption({ table: { state, view }, hand: { turn, dice, tumbling, ending }, moves }) {
  if (tumbling) return "";
  if (ending) return endingLine(state, ending, dice);
  if (!turn) return gettext("Your box is finished");
  if (turn.roll) return moves.mine ? payLine(state, turn, moves.picked) : needsLine(state, turn);
  if (!moves.mine && view.flipped) return flipLine(state, turn.player, view.flipped);
  if (dice && !turn.can_undo) return gettext("No way to pay that, so the spare roll is spent.");
  if (!moves.mine) return fill(gettext("%(name)s to roll"), { name: nameOf(state, turn.player) });
  if (turn.dice.length > 1) return gettext("One die or two?");
  if (dice || turn.can_undo || turn.reopening) return gettext("Roll the dice");
  return state.settings.rules.pay === "jackpot"
    ? gettext("Roll, then shut one tile: either die, or their sum. Go on until you are stuck.")
    : gettext("Roll, then shut tiles that add up to the dice. Go on until you are stuck.");
}

/** @param {Props} props */
export function Tray({ table, hand, moves }) {
  const { state, view } = table;
  const { turn, dice, tumbling, ending } = hand;
  const result = hand.result && h(RoundResult, { state, you: view.you, final: view.final });
  // On a shared phone the next player's button is here, away from where the last player was tapping Roll.
  if (moves.passing && turn) {
    const name = nameOf(state, turn.player);
    return h(
      "div",
      { class: "stack passing" },
      result,
      h("p", { class: "caption" }, fill(gettext("Pass the phone to %(name)s"), { name })),
      h("div", { class: "row" }, rollButtons(turn, moves, fill(gettext("Roll as %(name)s"), { name }))),
    );
  }
  const won = ending?.reason === "shut_box" || ending?.reason === "reopened";
  return (
    result || [
      h(Dice, { dice, tumbling, spent: !turn?.roll && !ending }),
      h("p", { class: won ? "caption triumph" : "caption" }, caption({ table, hand, moves })),
    ]
  );
}
