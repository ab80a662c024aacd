import assert from "node:assert/strict";
import { test } from "node:test";
import { Connection } from "../../frontend/static/js/table/connection.js";
import { LOCKED, NO_TABLE } from "../../frontend/static/js/table/transports.js";
import { lastSocket, network, pass, requestsTo } from "./page.js";

const STATE = { type: "state", version: 1, state: { code: "ABCDEF" } };
const ROLL = { step: 1, dice: 2 };

function connect() {
  const line = { status: "connecting", frames: [] };
  line.connection = new Connection("ABCDEF", {
    chances: false,
    onFrame: (frame) => line.frames.push(frame),
    onStatus: (status) => Object.assign(line, { status }),
  });
  return line;
}

function bySocket() {
  const line = connect();
  lastSocket().accept(STATE);
  return line;
}

const answerPoll = (...frames) => requestsTo("updates").at(-1).answer({ frames });

async function byPolling() {
  const line = connect();
  lastSocket().drop();
  await pass(250);
  await answerPoll(STATE);
  return line;
}

test("a command is settled by the answer that has its id", async () => {
  const { connection } = bySocket();
  const [first, second] = [connection.send("roll", ROLL), connection.send("roll", ROLL)];
  const [one, two] = lastSocket().sentOf("roll");
  lastSocket().deliver({ type: "error", id: two.id, code: "stale" }, { type: "ack", id: one.id, version: 2 });
  await assert.rejects(second, { code: "stale" });
  assert.equal((await first).version, 2);
});

test("a move lost on a dead socket is sent again over HTTP, with the same id", async () => {
  const line = bySocket();
  const answer = line.connection.send("roll", ROLL);
  await pass(6300);
  assert.equal(line.status, "reconnecting");
  lastSocket().accept();
  await pass(4600);
  await answerPoll(STATE);

  const [resent] = requestsTo("commands");
  const sent = network.sockets.flatMap((socket) => socket.sentOf("roll"));
  assert.ok(sent.length > 1);
  for (const frame of sent) assert.deepEqual(frame, resent.body);
  await resent.answer({ type: "ack", id: resent.body.id, version: 2 });
  assert.equal((await answer).version, 2);
  assert.equal(line.status, "online");
});

test("a silent socket is given up within ten seconds, and one that answers pings is kept", async () => {
  const line = bySocket();
  for (let ping = 1; ping <= 4; ping++) {
    await pass(5000);
    assert.equal(lastSocket().sentOf("ping").length, ping);
    lastSocket().deliver({ type: "pong", now: 1 });
  }
  assert.deepEqual([line.status, network.sockets.length], ["online", 1]);
  await pass(10_000);
  assert.deepEqual([line.status, network.sockets.length], ["reconnecting", 2]);
});

test("a lost answer to a command shows within three seconds, and the command is repeated", async () => {
  const line = await byPolling();
  line.connection.send("roll", ROLL);
  await pass(2900);
  assert.equal(line.status, "slow");
  const [first, second] = requestsTo("commands");
  assert.deepEqual(second.body, first.body);
  await second.answer({ type: "ack", id: first.body.id, version: 2 });
  assert.equal(line.status, "online");
});

test("a lost poll shows within three seconds, and is made again without the command", async () => {
  const line = await byPolling();
  line.connection.send("roll", ROLL);
  const [command] = requestsTo("commands");
  await command.answer({ type: "ack", id: command.body.id, version: 2 });
  await pass(2900);
  assert.equal(line.status, "slow");
  await answerPoll({ ...STATE, version: 2 });
  assert.deepEqual([line.status, line.frames.at(-1).version], ["online", 2]);
  assert.equal(requestsTo("commands").length, 1);
});

test("a hint may take its time", async () => {
  const line = bySocket();
  line.connection.send("hint", { step: 1 });
  await pass(4000);
  assert.deepEqual([line.status, lastSocket().sentOf("hint").length], ["online", 1]);
});

test("a command that the store could not take is repeated, not refused", async () => {
  const line = bySocket();
  const answer = line.connection.send("roll", ROLL);
  const [{ id }] = lastSocket().sentOf("roll");
  lastSocket().deliver({ type: "error", id, code: "unavailable" });
  await pass(1000);
  assert.deepEqual([line.status, lastSocket().sentOf("roll").length], ["reconnecting", 2]);
  lastSocket().deliver({ type: "ack", id, version: 2 });
  assert.equal((await answer).version, 2);
});

test("retries alternate between socket and polling, and back off to five seconds", async () => {
  connect();
  const attempts = () => network.sockets.length + network.requests.length;
  for (const [failure, wait] of [250, 500, 1000, 2000, 4000, 5000, 5000].entries()) {
    if (failure % 2) await network.requests.at(-1).answer(null, 502);
    else lastSocket().drop();
    await pass(wait - 20);
    assert.equal(attempts(), failure + 1);
    await pass(20);
    assert.equal(attempts(), failure + 2);
  }
});

test("polling gives way to a socket once one works", async () => {
  const line = await byPolling();
  for (let poll = 0; poll < 3; poll++) {
    await pass(20_000);
    await answerPoll();
  }
  lastSocket().accept(STATE);
  lastSocket().accept(STATE);
  line.connection.send("roll", ROLL);
  assert.deepEqual([lastSocket().sentOf("roll").length, requestsTo("commands")], [1, []]);
});

for (const [code, status] of [
  [LOCKED, "locked"],
  [NO_TABLE, "gone"],
]) {
  test(`a table that was ${status} is found again, but is sent no old command`, async () => {
    const line = bySocket();
    line.connection.send("roll", ROLL);
    lastSocket().drop(code);
    assert.equal(line.status, status);
    await pass(250);
    lastSocket().accept(STATE);
    await pass(3000);
    assert.deepEqual([line.status, lastSocket().sentOf("roll")], ["online", []]);
  });
}

test("a phone that is back online reconnects at once, by the table's latest code", () => {
  const line = bySocket();
  lastSocket().deliver({ type: "changed", version: 2, code: "GHJKLM" });
  dispatchEvent(new Event("offline"));
  assert.equal(line.status, "reconnecting");
  dispatchEvent(new Event("online"));
  assert.equal(lastSocket().url, "ws://pub.test/ws/v1/tables/GHJKLM");
});
