"""The ceiling: stock Daphne answers each command with the next frames of a game played beforehand."""

import json
from collections import defaultdict

from games.protocol import events
from tests.bench.peers import rules

SEED = "5b" * 32
MOVES = 2000


def record():
    """Each move's update, as Shutbox would send it."""
    table = rules.deal(4, SEED)
    for version in range(MOVES):
        turn = rules.view(table)["turn"]
        choice = {"type": "shut", "tiles": turn["ways"][0]} if turn["roll"] else {"type": "roll"}
        command = {"step": turn["step"], "dice": max(turn["dice"], default=0), **choice}
        table, happened, changes = rules.move(table, SEED, turn["player"], command)
        yield rules.update(version, events.encode(happened), changes)


TAPE = list(record())
sockets, versions = defaultdict(list), {}


async def say(send, text):
    await send({"type": "websocket.send", "text": text})


async def application(scope, receive, send):
    code = int(scope["path"].rpartition("/")[2])
    versions.setdefault(code, code * 37 % MOVES)  # Tables start at different places on the tape.
    await receive()
    await send({"type": "websocket.accept"})
    sockets[code].append(send)
    try:
        while (message := await receive())["type"] == "websocket.receive":
            command = json.loads(message["text"])
            if command["type"] == "hello":
                await say(send, TAPE[versions[code] % MOVES].replace("update", "state", 1))
                continue
            version = versions[code] = versions[code] + 1
            update = {"type": "websocket.send", "text": TAPE[version % MOVES]}
            for other in sockets[code]:
                await other(update)
            await say(send, f'{{"type":"ack","id":"{command["id"]}","version":{version}}}')
    finally:
        sockets[code].remove(send)
