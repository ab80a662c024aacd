/** Tells a screen reader each thing that happens, once. Nothing else that shows play is a live region. */

import { URGENT_S } from "../../board/clock.js";
import { fill, gettext, wholeCatalogue } from "../../lib/i18n.js";
import { isOneRound } from "../../rules/formats.js";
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
const SUMMED_UP = ["game_started", "round_ended", "game_ended", "night_closed"];

/** @type {(...facts: Parameters<typeof import("../summary.js").summary>) => Promise<string[]>} */
const sumUp = (...facts) =>
  wholeCatalogue()
    .then(() => import("../summary.js"))
    .then(
      ({ summary }) => summary(...facts),
      () => [], // If the summary cannot load, the event's own line is enough.
    );

/** @type {(cue: import("../../lib/types.js").Cue, view: View, state: State) => string} */
function lineFor(cue, view, state) {
  switch (cue.type) {
    case "rolled":
      return rollLine(state, cue.player, cue.dice);
    case "shut":
      return flipLine(state, cue.player, cue.tiles);
    case "undone":
      return fill(gettext("%(name)s takes those tiles back."), { name: nameOf(state, cue.player) });
    case "turn_ended":
      return endingLine(state, cue, (view.boxes[cue.player] ?? view).dice);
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
  return `${turnLine(state, you, turn)}. ${targetLine(state)}`.trim();
}

/** @param {State} state */
function targetLine({ game, round, settings }) {
  const [score, total] = [round?.to_beat ?? null, game?.standing.to_beat ?? null];
  if (score === null) return "";
  if (isOneRound(settings) || round?.tie_break)
    return fill(gettext("The score to beat is %(score)s."), { score });
  return total === null
    ? fill(gettext("The round’s best is %(score)s."), { score })
    : fill(gettext("The total to beat is %(total)s."), { total });
}

/** @type {(store: import("../../table/store.js").TableStore, log: HTMLElement) => void} */
export function announce(store, log) {
  let [toldTurn, toldRoll, warning] = ["", "", 0];
  const toldPools = new Set();

  let spoken = Promise.resolve();

  /** @param {string | Promise<string[]>} words Lines that are still being fetched keep their turn. */
  function say(words) {
    spoken = spoken.then(async () => {
      for (const line of [await words].flat().filter(Boolean)) {
        log.append(Object.assign(document.createElement("p"), { textContent: line }));
        if (log.childElementCount > LINES_KEPT) log.firstElementChild?.remove();
      }
    });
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
    // A game's pools are told once, when they open. The night's fills as people roll, and is told at the end.
    const key = (/** @type {string} */ kind) => `${state.game?.number}/${kind}`;
    const opened = /** @type {const} */ (["round", "game"]).filter((kind) => state.pools[kind] > 0);
    const kinds = opened.filter((kind) => !toldPools.has(key(kind)));
    for (const kind of kinds) toldPools.add(key(kind));
    if (kinds.length) say(sumUp({ type: "pools_opened", kinds }, state, you, store.now()));
    clearTimeout(warning);
    const wait =
      turn?.deadline && you.includes(turn.player) ? turn.deadline - store.now() - URGENT_S * 1000 : 0;
    if (wait > 0) warning = setTimeout(say, wait, gettext("Your time is nearly up."));
  }

  store.on("cue", (cue) => {
    const { view } = store;
    if (view.state && concerns(view, cue)) say(lineFor(cue, view, view.state));
    if (view.state && SUMMED_UP.includes(cue.type)) say(sumUp(cue, view.state, view.you, store.now()));
    if (cue.type === "synced") catchUp(true);
  });
  store.on("shown", () => catchUp());
}
