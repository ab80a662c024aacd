import assert from "node:assert/strict";
import { test } from "node:test";
import { ownUpToDeadlines } from "../../frontend/static/js/phone/listeners/deadlines.js";
import { TableStore } from "../../frontend/static/js/table/store.js";
import { lastSocket, pass } from "./page.js";
import { inTurns, turn } from "./states.js";

const stateFrame = (state, more) => ({ type: "state", version: 1, state, you: ["p1"], now: 0, ...more });
const update = (version, change, ...events) => ({
  type: "update",
  version,
  events,
  patch: Object.entries(change).map(([key, value]) => ({ op: "add", path: `/${key}`, value })),
});

function open(state = inTurns()) {
  const store = new TableStore(state.code);
  return [store, lastSocket().accept(stateFrame(state))];
}

test("an update is applied once, and a gap in the versions fetches the whole state", () => {
  const [store, socket] = open();
  socket.deliver(update(2, { name: "Second" }), update(2, { name: "Repeat" }));
  assert.deepEqual([store.view.state.name, socket.sentOf("hello").length], ["Second", 1]);
  socket.deliver(update(4, { name: "Fourth" }));
  assert.deepEqual([store.view.state.name, socket.sentOf("hello").length], ["Second", 2]);
});

test("the same version replaces the state only after a restore", () => {
  const [store, socket] = open();
  const cues = [];
  store.on("cue", ({ type }) => cues.push(type));
  socket.deliver(stateFrame(inTurns(), { you: ["p1", "p2"] }));
  assert.deepEqual([store.view.you, cues], [["p1", "p2"], []]);
  socket.deliver(stateFrame(inTurns({ commitment: "second" })));
  assert.deepEqual([store.view.state.commitment, cues], ["second", ["synced"]]);
});

test("chances wait for the dice that they would give away", async () => {
  const [store, socket] = open();
  const chances = (step, p1) => ({ type: "chances", step, chances: { p1 }, exact: true });
  const rolled = { type: "rolled", player: "p1", dice: [1, 2] };
  socket.deliver(chances(1, 0.5), update(2, { turn: turn("p1", { step: 2 }) }, rolled), chances(2, 0.9));
  assert.deepEqual([store.latest.turn.step, store.view.chances.chances], [2, { p1: 0.5 }]);
  await pass(700);
  assert.deepEqual(store.view.chances.chances, { p1: 0.9 });
});

test("presence follows who came and went", () => {
  const [store, socket] = open();
  socket.deliver({ type: "presence", present: ["p1", "p2"], watchers: 0, unattended: { resume: true } });
  assert.deepEqual(store.view.unattended, { resume: true });
  socket.deliver({ type: "presence", came: ["p3"], went: ["p1"], watchers: 2 });
  const { present, watchers, unattended } = store.view;
  assert.deepEqual([present, watchers, unattended], [["p2", "p3"], 2, null]);
});

test("a phone tells the server that it is there as its deadline passes, by the server's clock", async () => {
  const store = new TableStore("ABCDEF");
  ownUpToDeadlines(store);
  const state = inTurns({ turn: turn("p1", { deadline: 903_000 }) });
  const socket = lastSocket().accept(stateFrame(state, { now: 900_000 }));
  await pass(3000);
  assert.deepEqual([store.now(), socket.sentOf("ping").length], [903_000, 0]);
  await pass(200);
  assert.equal(socket.sentOf("ping").length, 1);
});

const MISSED = { status: "seated", missed: true };
const benched = (why) => ({ status: "sitting_out", missed: true, benched: { why } });

for (const [name, type, code, player, sitsIn] of [
  ["a stale roll after the clock ran out", "roll", "stale", MISSED, true],
  ["an illegal shut after the clock ran out", "shut", "illegal", MISSED, true],
  ["a move after the clock sat its player out", "roll", "not_your_turn", benched("missed"), true],
  ["a move after a host sat its player out", "roll", "stale", benched("host"), false],
  ["a move after the stakes rose", "roll", "stale", benched("stakes"), false],
  ["a stale roll of a player who missed nothing", "roll", "stale", { status: "seated" }, false],
  ["a refused salt", "salt", "stale", MISSED, false],
]) {
  test(`${name} ${sitsIn ? "sits them in, on the terms that they saw" : "sits nobody in"}`, async () => {
    const [store, socket] = open();
    const answer = store.send(type, { step: 1, by: "p1" });
    socket.deliver(update(2, { players: [{ id: "p1", ...player }], door: { terms: 2 } }));
    socket.deliver({ type: "error", id: socket.sentOf(type)[0].id, code });
    await assert.rejects(answer, { code });
    const sent = socket.sentOf("sit_in").map(({ by, terms }) => ({ by, terms }));
    assert.deepEqual(sent, sitsIn ? [{ by: "p1", terms: 1 }] : []);
  });
}
