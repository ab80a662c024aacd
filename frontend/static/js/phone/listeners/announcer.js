/** Tells a screen reader each thing that happens, once. Nothing else that shows play is a live region. */

import { URGENT_S } from "../../board/clock.js";
import { fill, gettext } from "../../lib/i18n.js";
import {
  endingLine,
  exitLine,
  flipLine,
  gameLine,
  nameOf,
  rollLine,
  roundLine,
  turnLine,
} from "../../table/story.js";
import { concerns, ownTurn, turnKey } from "../../table/turns.js";

/**
 * @import {State} from "../../lib/types.js"
 * @import {View} from "../../table/store.js"
 */

const LINES_KEPT = 100;

/** @type {(cue: import("../../lib/types.js").TableEvent, view: View, state: State) => string} */
function lineFor(cue, view, state) {
  const { player } = cue;
  switch (cue.type) {
    case "rolled":
      return rollLine(state, player, cue.dice);
    case "shut":
      return flipLine(state, player, cue.tiles);
    case "undone":
      return fill(gettext("%(name)s takes those tiles back."), { name: nameOf(state, player) });
    case "turn_ended":
      return endingLine(state, cue, (view.boxes[player] ?? view).dice);
    case "round_ended":
      return `${roundLine(state)} ${exitLine(state)}`.trim();
    case "tie_break_called":
      return gettext("A draw, so there is a tie-break.");
    case "game_ended":
      return gameLine(state);
    default:
      return "";
  }
}

/** @type {(state: State, you: string[], turn: import("../../lib/types.js").Turn) => string} */
function newTurnLine(state, you, turn) {
  const score = state.round?.to_beat ?? null;
  const target = score === null ? "" : ` ${fill(gettext("The score to beat is %(score)s."), { score })}`;
  return `${turnLine(state, you, turn)}.${target}`;
}

/** @type {(store: import("../../table/store.js").TableStore, log: HTMLElement) => void} */
export function announce(store, log) {
  let [toldTurn, toldRoll, warning] = ["", "", 0];

  /** @param {string} line */
  function say(line) {
    if (!line) return;
    log.append(Object.assign(document.createElement("p"), { textContent: line }));
    if (log.childElementCount > LINES_KEPT) log.firstElementChild?.remove();
  }

  /** Turns are read from the state, which also covers those that began while the phone was asleep. */
  function catchUp(missedEvents = false) {
    const { state, you } = store.view;
    if (!state) return;
    const turn = state.turn ?? ownTurn(state, you);
    if (turnKey(state, turn) !== toldTurn && turn) say(newTurnLine(state, you, turn));
    toldTurn = turnKey(state, turn);
    const roll = `${toldTurn}/${turn?.open}/${turn?.roll}`;
    if (missedEvents && turn?.roll && roll !== toldRoll) say(rollLine(state, turn.player, turn.roll));
    toldRoll = roll;
    clearTimeout(warning);
    const wait =
      turn?.deadline && you.includes(turn.player) ? turn.deadline - store.now() - URGENT_S * 1000 : 0;
    if (wait > 0) warning = setTimeout(say, wait, gettext("Your time is nearly up."));
  }

  store.on("cue", (cue) => {
    const { view } = store;
    if (view.state && concerns(view, cue)) say(lineFor(cue, view, view.state));
    if (cue.type === "synced") catchUp(true);
  });
  store.on("shown", () => catchUp());
}
