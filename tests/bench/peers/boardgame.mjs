// The standard game with round stakes, on boardgame.io. Arguments: a port, and a folder for flat files.
// Run it from the folder where the packages are installed.
import { randomUUID } from "node:crypto";
import { createRequire } from "node:module";

const require = createRequire(`${process.cwd()}/`);
const { INVALID_MOVE } = require("boardgame.io/core");
const { FlatFile, Server } = require("boardgame.io/server");

const BOX = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const STAKE = 5;

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const freshTurn = (player, step) => ({ player, step, open: BOX, roll: null, ways: [], dice: [2] });

function waysToPay(tiles, total) {
  if (total === 0) return [[]];
  return tiles.flatMap((tile, at) =>
    tile > total ? [] : waysToPay(tiles.slice(at + 1), total - tile).map((rest) => [tile, ...rest]),
  );
}

function settleRound(G, shutBox) {
  const played = Object.keys(G.scores);
  const best = Math.min(...Object.values(G.scores));
  const winners = played.filter((seat) => G.scores[seat] === best);
  const stake = shutBox ? 2 * STAKE : STAKE;
  const pool = stake * G.balances.length;
  G.balances = G.balances.map((balance) => balance - stake);
  for (const [place, seat] of winners.entries()) {
    G.balances[seat] += Math.floor(pool / winners.length) + (place < pool % winners.length ? 1 : 0);
  }
  for (const seat of played) G.totals[seat] += G.scores[seat];
  G.scores = {};
  G.round += 1;
}

function endTurn({ G, ctx, events }) {
  const score = sum(G.turn.open);
  G.scores[ctx.currentPlayer] = score;
  if (score === 0 || Object.keys(G.scores).length === ctx.numPlayers) settleRound(G, score === 0);
  const next = String((G.round + Object.keys(G.scores).length) % ctx.numPlayers);
  G.turn = freshTurn(next, G.turn.step);
  events.endTurn({ next });
}

function roll(context, count) {
  const { turn } = context.G;
  if (!turn.dice.includes(count)) return INVALID_MOVE;
  const thrown = context.random.D6(count);
  const ways = waysToPay([...turn.open], sum(thrown)).sort((a, b) => a.length - b.length);
  Object.assign(turn, { step: turn.step + 1, roll: thrown, ways, dice: [] });
  if (ways.length === 0) endTurn(context);
}

function shut(context, tiles) {
  const { turn } = context.G;
  if (!turn.ways.some((way) => String(way) === String(tiles))) return INVALID_MOVE;
  const open = turn.open.filter((tile) => !tiles.includes(tile));
  const dice = open.every((tile) => tile <= 6) ? [1, 2] : [2];
  Object.assign(turn, { step: turn.step + 1, open, roll: null, ways: [], dice });
  if (open.length === 0) endTurn(context);
}

const game = {
  name: "shutbox",
  disableUndo: true, // Its undo stack would travel in every frame.
  setup: ({ ctx }) => ({
    round: 0,
    scores: {},
    totals: Array(ctx.numPlayers).fill(0),
    balances: Array(ctx.numPlayers).fill(0),
    turn: freshTurn("0", 0),
  }),
  moves: { roll, shut },
};

const [port, dir] = process.argv.slice(2);
// FlatFile's own list of matches fails if it meets a file that is half written, so we keep one.
const matches = [];
const server = Server({
  games: [game],
  origins: [],
  db: dir ? new FlatFile({ dir }) : undefined,
  generateCredentials: () => randomUUID(),
  uuid: () => {
    matches.push(randomUUID().slice(-12));
    return matches.at(-1);
  },
});

server.router.get("/stored", async (request) => {
  const found = await Promise.all(matches.map((match) => server.db.fetch(match, { state: true })));
  request.body = String(sum(found.map(({ state }) => state._stateID)));
});

// It hands `port` to Node's `listen`, so this keeps it on loopback.
await server.run({ port: { host: "127.0.0.1", port: Number(port) } });
