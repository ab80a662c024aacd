/** The bar under the thumb: the moves on your turn, and otherwise what you are waiting for. */

import { button } from "../../lib/controls.js";
import { fill, gettext, ngettext } from "../../lib/i18n.js";
import { h } from "../../lib/preact.js";
import { someNames } from "../../table/story.js";
import { isTogether, ownTurn, turnsOf } from "../../table/turns.js";

/**
 * @import {Table} from "../context.js"
 * @import {Moves} from "./turn.js"
 */

/** @type {(turn: import("../../lib/types.js").Turn, moves: Moves, label: string) => import("preact").ComponentChild[]} */
export function rollButtons(turn, { roll, hint }, label) {
  const choice = roll !== null && turn.dice.includes(1);
  /** @type {(dice: number, label: string) => import("preact").ComponentChild} */
  function draw(dice, label) {
    const look = `big grow ${choice ? "half" : ""} ${roll && (hint?.dice ?? dice) === dice ? "primary" : ""}`;
    return button(label, roll && (() => roll(dice)), look, {
      key: dice,
      "data-action": "roll",
      "data-dice": dice,
    });
  }
  return choice ? [draw(1, gettext("One die")), draw(2, gettext("Two dice"))] : [draw(2, label)];
}

/** @param {Table} table */
function waitLine({ state, view: { you } }) {
  const { round } = state;
  if (ownTurn(state, you)) return "";
  if (isTogether(state)) {
    const playing = turnsOf(state).map(({ player }) => player);
    return fill(gettext("Still playing: %(names)s"), { names: someNames(state, playing, 3) });
  }
  if (!round?.seats.some((seat) => you.includes(seat))) return "";
  const before = round.order.findIndex((seat) => you.includes(seat));
  if (before < 0) return gettext("You have played this round");
  if (!before) return gettext("You are next");
  const count = before + 1;
  return fill(
    ngettext("You are up after %(count)s more turn", "You are up after %(count)s more turns", count),
    { count },
  );
}

/** @param {{table: Table, turn?: import("../../lib/types.js").Turn | null, moves?: Moves}} props */
export function Actions({ table, turn, moves }) {
  if (!turn || !moves?.mine) {
    const line = turnsOf(table.state).length > 0 && waitLine(table);
    return line ? h("div", { class: "actions" }, h("p", { class: "waiting grow" }, line)) : null;
  }
  if (moves.passing) return null;
  return h(
    "div",
    { class: "actions" },
    button(gettext("Undo"), moves.undo),
    rollButtons(turn, moves, moves.phase === "pay" ? gettext("Tap the tiles") : gettext("Roll")),
    table.state.offers.hints && button(gettext("Hint"), moves.askHint),
  );
}
