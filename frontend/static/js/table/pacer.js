/**
 * Plays updates out at a pace that people can follow. Updates queue in lanes: one for the table, and one for
 * each seat with its own box, so that no seat waits for another. Only the end of a round waits for them all.
 */

import { boxBeats, finalBox, find, TEMPO, tableBeats } from "./beats.js";
import { boxesOf, EMPTY_TRAY, heldBack } from "./boxes.js";
import { isTogether } from "./turns.js";

/**
 * @import {Cue, State} from "../lib/types.js"
 * @import {Beat} from "./beats.js"
 * @import {View} from "./store.js"
 * @typedef {import("./beats.js").Update & {skipped?: boolean}} Update
 */

const FRAME_MS = 50; // However many boxes move, the page is drawn no more often.
const FAR_BEHIND = 24; // Updates, of the one box or of one seat's.
const AT_A_BOX = /** @type {const} */ (["rolled", "shut", "undone", "stood_in", "turn_ended"]);

/** @param {Update} update */
const endsRound = ({ events }) => Boolean(find(events, "round_ended", "tie_break_called", "game_ended"));

class Lane {
  /** @type {Update[]} */
  updates = [];
  /** @type {Beat[]} */
  beats = [];
  until = 0;
  yields = false;

  /** The next update, and the share of its usual time that it gets: less, if the lane has fallen behind. */
  take() {
    const update = /** @type {Update} */ (this.updates.shift());
    const waiting = this.updates.length;
    const haste = waiting > 8 ? 0.2 : waiting > 3 ? 0.5 : 1;
    return { update, haste: update.skipped || document.hidden ? 0 : haste };
  }

  /** @param {number} now */
  begin(now) {
    const beat = /** @type {Beat} */ (this.beats.shift());
    [this.until, this.yields] = [now + beat.ms * TEMPO, beat.yields === true];
    return beat;
  }

  skipAhead() {
    for (const update of this.updates) update.skipped = true;
  }
}

export class Pacer {
  #table = new Lane();
  /** @type {Map<string, Lane>} */
  #seats = new Map();
  /** @type {Map<string, State>} The state that each seat with beats to come has reached. */
  #held = new Map();
  /** @type {Map<string, import("./boxes.js").Tray>} */
  #trays = new Map();
  /** @type {Pick<View, "dice" | "tumbling" | "ending" | "flipped" | "result" | "final" | "boxes"> & {state: State}} */
  #shown;
  /** @type {Cue[]} */
  #cues = [];
  #timer = 0;
  #playedAt = -FRAME_MS;
  #roundEnding = false;

  /** @type {(show: Partial<View> & {state: State}, cues: Cue[]) => void} */
  #onShow;

  /**
   * @param {State} state Shown at once.
   * @param {(show: Partial<View> & {state: State}, cues: Cue[]) => void} onShow
   */
  constructor(state, onShow) {
    const final = state.game?.over && !state.game.early ? finalBox(state) : null;
    this.#shown = {
      ...EMPTY_TRAY,
      dice: state.turn?.roll ?? null,
      state,
      flipped: null,
      result: false,
      final,
      boxes: {},
    };
    this.#onShow = onShow;
    this.#cues.push({ type: "synced" });
    this.#publish();
  }

  /** @param {Update} update */
  add(update) {
    const { updates } = this.#table;
    const behind = isTogether(update.state)
      ? endsRound(update) && updates.some(endsRound)
      : updates.length >= FAR_BEHIND;
    if (behind) this.#table.skipAhead();
    updates.push(update);
    if (isTogether(update.state)) this.#wakeAt(0);
    else this.#play();
  }

  /**
   * Ends the current pause early. A player who moves has evidently seen their roll or the result.
   * @param {string} seat
   */
  hurry(seat) {
    for (const lane of [this.#table, this.#seats.get(seat)]) if (lane?.yields) lane.until = 0;
    this.#play();
  }

  stop() {
    clearTimeout(this.#timer);
  }

  #play() {
    const now = performance.now();
    let moved = false;
    // Repeat until nothing moves: the table's lane feeds the seats' lanes, and may then wait for them.
    while (this.#playTable(now) || this.#playSeats(now)) moved = true;
    if (moved) {
      this.#playedAt = now;
      this.#publish();
    }
    const holds = [this.#table, ...this.#seats.values()]
      .map((lane) => lane.until)
      .filter((until) => until > now);
    if (holds.length) this.#wakeAt(Math.min(...holds));
  }

  /** @param {number} time */
  #wakeAt(time) {
    const earliest = isTogether(this.#shown.state) ? this.#playedAt + FRAME_MS * TEMPO : 0;
    const wait = Math.max(time, earliest) - performance.now();
    clearTimeout(this.#timer);
    if (wait > 0) this.#timer = setTimeout(() => this.#play(), Math.ceil(wait));
    else this.#play();
  }

  /** @param {number} now */
  #playTable(now) {
    const table = this.#table;
    if (table.until > now || (this.#roundEnding && this.#seats.size)) return false;
    if (!table.beats.length) {
      if (!table.updates.length) return false;
      const { update, haste } = table.take();
      table.beats = isTogether(update.before) ? this.#deal(update) : tableBeats(update, haste);
      return true;
    }
    const { show, cues } = table.begin(now);
    if (this.#roundEnding) this.#held.clear();
    if ((this.#roundEnding && !show.result) || (this.#shown.result && show.result === false))
      this.#trays.clear();
    Object.assign(this.#shown, show);
    this.#cues.push(...cues);
    // Publish now, so that a cue's listeners see the state that it belongs to and not a later one.
    if (this.#roundEnding || !isTogether(this.#shown.state)) this.#publish();
    this.#roundEnding = false;
    return true;
  }

  /**
   * Splits an update: each seat's lane gets its own events, and the table's gets the rest.
   * @param {Update} update
   */
  #deal(update) {
    const own = update.events.flatMap((event) => find([event], ...AT_A_BOX) ?? []);
    this.#roundEnding = endsRound(update);
    // An update that ends a round carries the next round's state, which no seat may show before the others.
    const state = this.#roundEnding ? update.before : update.state;
    for (const seat of new Set(own.map(({ player }) => player))) {
      const lane = this.#seats.get(seat) ?? new Lane();
      this.#seats.set(seat, lane);
      if (!this.#held.has(seat)) this.#held.set(seat, update.before);
      if (lane.updates.length >= FAR_BEHIND) lane.skipAhead();
      lane.updates.push({ ...update, state, events: own.filter(({ player }) => player === seat) });
    }
    const events = update.events.filter((event) => !find([event], ...AT_A_BOX));
    return tableBeats({ ...update, events }, update.skipped || document.hidden ? 0 : 1);
  }

  /** @param {number} now */
  #playSeats(now) {
    const due = [...this.#seats].filter(([, lane]) => lane.until <= now);
    for (const [seat, lane] of due) {
      if (!lane.beats.length && lane.updates.length) {
        const { update, haste } = lane.take();
        lane.beats = boxBeats(update.events, update.state, seat, haste);
      }
      if (lane.beats.length) this.#showAtSeat(seat, lane.begin(now), lane.updates.length > 0);
      else this.#seats.delete(seat);
    }
    return due.length > 0;
  }

  /** @type {(seat: string, beat: Beat, moreToCome: boolean) => void} */
  #showAtSeat(seat, { show, cues }, moreToCome) {
    const lying = this.#trays.get(seat) ?? {
      ...EMPTY_TRAY,
      dice: this.#held.get(seat)?.turns[seat]?.roll ?? null,
    };
    const { dice, tumbling, ending } = { ...lying, ...show };
    // An undo puts an earlier roll back.
    const restored = find(cues, "undone") && show.state?.turns[seat]?.roll;
    this.#trays.set(seat, { dice: restored || dice, tumbling, ending });
    this.#cues.push(...cues);
    if (show.state && moreToCome) this.#held.set(seat, show.state);
    else if (show.state) this.#held.delete(seat);
  }

  #publish() {
    const { result, boxes } = this.#shown;
    const state = heldBack(this.#shown.state, this.#held);
    this.#shown.boxes = isTogether(state) ? boxesOf(state, result, this.#trays, boxes) : {};
    this.#onShow({ ...this.#shown, state }, this.#cues.splice(0));
  }
}
