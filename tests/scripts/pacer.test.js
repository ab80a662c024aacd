import assert from "node:assert/strict";
import { test } from "node:test";
import { Pacer } from "../../frontend/static/js/table/pacer.js";
import { pass } from "./page.js";
import { inTurns, together, turn } from "./states.js";

const ROLLED = { type: "rolled", player: "p1", dice: [1, 2] };
const SHUT = { type: "shut", player: "p1", tiles: [3] };
const STUCK = { type: "turn_ended", player: "p1", open: [1], reason: "no_way" };

/** A pacer, with a log of what it showed and when. `add` gives it a change of state and its events. */
function watch(first) {
  const shown = [];
  const pacer = new Pacer(first, (view, cues) => shown.push({ at: performance.now(), view, cues }));
  const table = {
    pacer,
    shown,
    state: first,
    add(change, ...events) {
      const before = table.state;
      table.state = { ...before, ...change };
      pacer.add({ before, state: table.state, events });
    },
    when: (holds) => shown.find(({ view }) => holds(view))?.at,
    view: () => shown.at(-1).view,
    cues: (type) => shown.flatMap(({ cues }) => cues).filter((cue) => cue.type === type),
  };
  return table;
}

function within(value, least, most) {
  assert.ok(least <= value && value <= most, `${value} is not from ${least} to ${most}`);
}

test("every roll of a computer lands and rests before its tiles drop, and they stay on show", async () => {
  const table = watch(inTurns());
  for (let step = 1; step < 16; step += 2) {
    table.add({ turn: turn("p1", { step, roll: [1, 2] }) }, ROLLED);
    await pass(900);
    table.add({ turn: turn("p1", { step: step + 1 }) }, SHUT);
    await pass(900);
  }
  await pass(10_000);

  const shown = table.shown.filter(({ cues }) => cues.length);
  const held = (type) =>
    shown.flatMap(({ at, cues }, place) =>
      cues.some((cue) => cue.type === type) ? [(shown[place + 1]?.at ?? performance.now()) - at] : [],
    );
  assert.equal(held("rolled").length, 8);
  assert.ok(Math.min(...held("rolled")) >= 800);
  assert.ok(Math.min(...held("shut")) >= 400);
  assert.deepEqual(table.view().flipped, [3]);
});

test("no result shows before its dice have landed and the box has been seen", async () => {
  const table = watch(inTurns());
  const over = { turn: null, round: null, game: { over: true }, last_round: { boxes: { p1: [1] } } };
  table.add(over, ROLLED, STUCK, { type: "round_ended" }, { type: "game_ended" });
  await pass(5000);

  assert.equal(
    table.when((view) => view.tumbling),
    0,
  );
  within(
    table.when((view) => view.ending),
    600,
    700,
  );
  within(
    table.when((view) => view.state.game.over),
    2000,
    3000,
  );
  assert.deepEqual(table.view().final, { player: "p1", open: [1], dice: [1, 2], ending: STUCK });
});

test("two hundred boxes each keep their own pace, and the result waits for them all", async () => {
  const seats = Array.from({ length: 200 }, (_, place) => `p${place + 1}`);
  const table = watch(together(seats));
  // Every seat throws twice in the same instant, and the last throw ends the round.
  for (const player of seats) {
    const box = (open, roll) => ({ turns: { ...table.state.turns, [player]: { open, roll } } });
    table.add(box([1, 3], [1, 2]), { ...ROLLED, player });
    table.add(box([1], null), { ...SHUT, player });
  }
  for (const player of seats) {
    const { [player]: _, ...turns } = table.state.turns;
    const { scores, boxes } = table.state.round;
    const round = { seats, scores: { ...scores, [player]: 1 }, boxes: { ...boxes, [player]: [1] } };
    const events = [
      { ...ROLLED, player, dice: [6, 6] },
      { ...STUCK, player },
    ];
    const over = { round: null, last_round: round, game: { over: true, standing: { marks: {} } } };
    if (Object.keys(turns).length) table.add({ turns, round }, ...events);
    else table.add({ turns, ...over }, ...events, { type: "round_ended" });
  }
  await pass(10_000);

  assert.equal(Object.keys(table.shown[0].view.boxes).length, 200);
  const result = table.when((view) => view.result);
  for (const seat of seats) {
    const landed = table.when(({ boxes }) => boxes[seat].dice?.[0] === 1 && !boxes[seat].tumbling);
    const paid = table.when(({ boxes }) => boxes[seat].open.length === 1);
    const stuck = table.when(({ boxes }) => boxes[seat].ending);
    const scored = table.when((view) => view.state.round?.scores[seat] ?? view.result);
    within(landed, 600, 800);
    within(paid - landed, 800, 1000);
    assert.ok(paid < stuck && stuck < scored && scored <= result && result < 5000);
  }
  assert.ok(table.shown.length < 20);
});

test("a player's own move cuts short the rest after a roll, but never the roll", async () => {
  const table = watch(inTurns());
  table.add({ turn: turn("p1", { roll: [1, 2] }) }, ROLLED);
  table.add({ turn: turn("p1", { open: [1, 2] }) }, SHUT);
  table.pacer.hurry("p1");
  assert.ok(table.view().tumbling);
  await pass(700);
  assert.equal(table.view().flipped, null);
  table.pacer.hurry("p1");
  assert.deepEqual(table.view().flipped, [3]);
});

test("a page that is far behind catches up, and still gives each event once", async () => {
  const table = watch(inTurns());
  for (let step = 1; step <= 100; step++) table.add({ turn: turn("p1", { step }) }, ROLLED);
  await pass(3500);
  assert.equal(table.view().state.turn.step, 100);
  assert.equal(table.cues("rolled").length, 100);
});

test("a hidden page holds nothing back", () => {
  document.hidden = true;
  const table = watch(inTurns());
  table.add({ turn: turn("p2") }, ROLLED, STUCK);
  assert.equal(table.view().state.turn.player, "p2");
});

test("a stopped pacer shows no more", async () => {
  const table = watch(inTurns());
  table.add({ turn: turn("p2") }, ROLLED, STUCK);
  table.pacer.stop();
  await pass(5000);
  assert.equal(table.view().state.turn.player, "p1");
});
