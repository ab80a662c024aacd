/** States with only the fields that the store and the pacer read. */

export const turn = (player, more) => ({ player, step: 1, open: [1, 2, 3], roll: null, ...more });

export const inTurns = (more) => ({
  code: "ABCDEF",
  commitment: "first",
  settings: { format: { play: "turns" } },
  door: { terms: 1 },
  players: [{ id: "p1", name: "Ann", status: "seated" }],
  game: { over: false },
  round: { number: 1, seats: ["p1", "p2"], scores: {}, boxes: {} },
  last_round: null,
  turn: turn("p1"),
  turns: {},
  ...more,
});

export function together(seats) {
  const each = (value) => Object.fromEntries(seats.map((seat) => [seat, value]));
  return inTurns({
    settings: { format: { play: "together" } },
    game: { totals: each(0), standing: { marks: {} } },
    round: { seats, scores: {}, boxes: {} },
    turn: null,
    turns: each({ open: [1, 3], roll: null }),
  });
}
