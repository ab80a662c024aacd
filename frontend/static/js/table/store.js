/** The client's copy of a table. It applies the server's frames, and publishes a paced view of them. */

import "../../vendor/immutable-json-patch/immutableJSONPatch.min.js";
import { useEffect, useLayoutEffect, useState } from "../lib/preact.js";
import { EMPTY_TRAY } from "./boxes.js";
import { Connection } from "./connection.js";
import { Pacer } from "./pacer.js";
import { shownName } from "./story.js";
import { turnsOf } from "./turns.js";

/**
 * @import * as Schemas from "../../../schemas"
 * @import {Cue, Frame, State, TurnEnded} from "../lib/types.js"
 * @typedef {import("../lib/types.js").Chances & {ofRound: boolean}} Chances
 * @typedef {{player: string, open: number[], dice: number[] | null, ending: TurnEnded | null}} FinalBox
 *
 * @typedef {object} View
 * @property {State | null} state As shown, which may be a little behind the server's.
 * @property {import("./connection.js").Status} status
 * @property {string[]} you
 * @property {string[] | null} present Null until the server has said.
 * @property {number} watchers
 * @property {Schemas.Unattended | null} unattended What guests may do while no host is there.
 * @property {Chances | null} chances For the game, or with `ofRound` only for the round.
 * @property {number[] | null} dice What lies on the baize of the shared box.
 * @property {number} tumbling For how many ms the dice are in the air; 0 once they have landed.
 * @property {number[] | null} flipped The tiles that have just paid a roll at the shared box.
 * @property {TurnEnded | null} ending Set while the finished box is kept on show.
 * @property {boolean} result Whether `state.last_round` is still news.
 * @property {FinalBox | null} final The shared box as that round left it.
 * @property {Record<string, import("./boxes.js").SeatBox>} boxes By seat, when they play together.
 *
 * @typedef {object} Topics What a listener can subscribe to.
 * @property {View} view The view has changed.
 * @property {Frame} frame A frame, as it arrives.
 * @property {Cue} cue An event, once, as it is shown.
 * @property {State} shown A new state is on show, and its cues have been emitted.
 */

/** @type {(state: State, patch: unknown[]) => State} */
const patched = Reflect.get(window, "immutableJSONPatch").immutableJSONPatch;

const CHANCES_KEPT = 30;
const MOVES = ["roll", "shut", "undo"];
const TOO_LATE = ["stale", "illegal", "not_your_turn"];

/** @type {WeakMap<State["players"], State["players"]>} */
const namedPlayers = new WeakMap();

/**
 * Computers are named in the reader's language, once for each list of players.
 * @type {(state: State) => State}
 */
function named(state) {
  const players =
    namedPlayers.get(state.players) ??
    state.players.map((player) => (player.level ? { ...player, name: shownName(player) } : player));
  namedPlayers.set(state.players, players);
  return { ...state, players };
}

export class TableStore extends EventTarget {
  /** @type {View} */
  view = {
    ...EMPTY_TRAY,
    state: null,
    status: "connecting",
    you: [],
    present: null,
    watchers: 0,
    unattended: null,
    chances: null,
    flipped: null,
    result: false,
    final: null,
    boxes: {},
  };
  /** @type {State | null} The server's latest. */
  latest = null;
  #version = -1;
  #clockSkew = 0;
  /** @type {Pacer | null} */
  #pacer = null;
  /** @type {Chances[]} */
  #chances = [];

  /** @param {string} code */
  constructor(code) {
    super();
    this.connection = new Connection(code, {
      chances: true,
      patches: true,
      onFrame: (frame) => this.#receive(frame),
      onStatus: (status) => this.#show({ status }),
    });
  }

  /** @type {import("../lib/types.js").Send} */
  send = (type, fields) => {
    const terms = this.view.state?.door.terms;
    return this.connection.send(type, fields).catch((refusal) => {
      if (MOVES.includes(type) && TOO_LATE.includes(refusal.code)) this.#stillHere(fields?.by, terms);
      throw refusal;
    });
  };

  /**
   * A move that the clock overtook still shows that its player is there, so they must not count as absent.
   * @param {string | null | undefined} seat
   * @param {number | undefined} terms The stakes that were on show at the tap. Higher ones refuse the `sit_in`.
   */
  #stillHere(seat, terms) {
    const player = this.latest?.players.find(({ id }) => id === seat);
    // A seat that is out for any other reason, such as a host's decision, stays out.
    if (player?.missed && (player.status === "seated" || player.benched?.why === "missed"))
      this.connection.send("sit_in", { by: player.id, terms }).catch(() => {});
  }

  /**
   * @template {keyof Topics} Topic
   * @param {Topic} topic
   * @param {(detail: Topics[Topic]) => void} listener
   * @returns {() => void} Stops listening.
   */
  on(topic, listener) {
    const relay = (/** @type {Event} */ event) => listener(/** @type {CustomEvent} */ (event).detail);
    this.addEventListener(topic, relay);
    return () => this.removeEventListener(topic, relay);
  }

  /** The server's clock, in ms. */
  now() {
    return Date.now() + this.#clockSkew;
  }

  /** @param {string} seat Its player has made a move, and so has no need of the pause before it. */
  hurry(seat) {
    this.#pacer?.hurry(seat);
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if ("now" in frame) this.#clockSkew = frame.now - Date.now();
    if (frame.type === "state") this.#sync(frame);
    else if (frame.type === "update" && !this.#update(frame)) return;
    else if (frame.type === "presence") this.#presence(frame);
    else if (frame.type === "reaction") this.#emit("cue", frame);
    else if (frame.type === "chances") {
      this.#chances = [
        ...this.#chances.slice(-CHANCES_KEPT),
        { ...frame, ...frame.game, ofRound: !frame.game },
      ];
      this.#show({});
    }
    this.#emit("frame", frame);
  }

  /** @param {Schemas.StateFrame} frame */
  #sync({ version, state, you }) {
    // Compare commitments too: after a restore from backup, a version can recur with a different state.
    if (version === this.#version && state.commitment === this.latest?.commitment) return this.#show({ you });
    [this.#version, this.latest, this.#chances] = [version, state, []];
    this.view = { ...this.view, you };
    this.#pacer?.stop();
    this.#pacer = new Pacer(named(state), (show, cues) => {
      this.#show(show);
      for (const cue of cues) this.#emit("cue", cue);
      this.#emit("shown", show.state);
    });
  }

  /**
   * Applies an update. A patch fits only the version before it, so a gap fetches the whole state.
   * @param {Schemas.UpdateFrame} frame
   */
  #update({ version, events, patch = [] }) {
    const before = this.latest;
    if (version > this.#version + 1) this.connection.refresh();
    if (!before || version !== this.#version + 1) return false;
    [this.#version, this.latest] = [version, patched(before, patch)];
    this.connection.code = this.latest.code;
    this.#pacer?.add({ events, before: named(before), state: named(this.latest) });
    return true;
  }

  /** @param {Schemas.PresenceFrame} frame */
  #presence({ present, came = [], went = [], watchers, unattended }) {
    const here = new Set([...(present ?? this.view.present ?? []), ...came]);
    for (const player of went) here.delete(player);
    this.#show({ present: [...here], watchers, unattended: unattended ?? null });
  }

  /** @param {Partial<View>} change */
  #show(change) {
    const view = { ...this.view, ...change };
    view.chances = this.#chancesFor(view);
    this.view = view;
    this.#emit("view", view);
  }

  /**
   * The chances to show. They would reveal a roll, so each waits for its step, and is dropped with its round.
   * @param {View} view
   */
  #chancesFor({ state, you, boxes, chances }) {
    if (!state?.round) return null;
    if (state.round.number !== this.view.state?.round?.number) {
      const first = Math.min(...turnsOf(state).map(({ step }) => step));
      this.#chances = this.#chances.filter(({ step }) => step >= first);
    }
    const ahead =
      state.round.number !== this.latest?.round?.number || you.some((seat) => boxes[seat]?.tumbling);
    if (!state.turn && ahead) return chances;
    return this.#chances.filter(({ step }) => step <= (state.turn?.step ?? step)).pop() ?? null;
  }

  /** @type {<Topic extends keyof Topics>(topic: Topic, detail: Topics[Topic]) => void} */
  #emit(topic, detail) {
    this.dispatchEvent(new CustomEvent(topic, { detail }));
  }
}

/** @param {TableStore} store */
export function useView(store) {
  const [view, setView] = useState(store.view);
  useLayoutEffect(() => {
    setView(store.view);
    return store.on("view", setView);
  }, [store]);
  return view;
}

/**
 * The cues that `wanted` picks out, each kept for `ms` and numbered.
 * @template {Cue} Wanted
 * @param {TableStore} store
 * @param {(cue: Cue) => cue is Wanted} wanted
 * @param {number} ms
 */
export function useRecent(store, wanted, ms) {
  const [recent, setRecent] = useState(/** @type {(Wanted & {serial: number})[]} */ ([]));
  useEffect(() => {
    let serial = 0;
    return store.on("cue", (cue) => {
      if (!wanted(cue)) return;
      const kept = { ...cue, serial: serial++ };
      setRecent((others) => [...others, kept]);
      setTimeout(() => setRecent((all) => all.filter((other) => other !== kept)), ms);
    });
  }, [store, wanted, ms]);
  return recent;
}
