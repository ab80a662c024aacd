"""A player who keeps going through anything, and writes down what the servers told them."""

import http.client
import itertools
import json
import random
import threading
import time
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

from websockets.exceptions import WebSocketException

from tests.support.client import call, open_socket

DROPPED = (OSError, WebSocketException, http.client.HTTPException)
# The game can move on under a command, through the clock or a race. Any other refusal is a fault.
OVERTAKEN = {"stale", "not_your_turn", "illegal"}


@dataclass
class Diary:
    """One phone's side of the story. Commands are keyed as the log keys them, by player and id."""

    sent: dict = field(default_factory=dict)
    acknowledged: dict = field(default_factory=lambda: defaultdict(set))
    refused: set = field(default_factory=set)
    seen: list = field(default_factory=list)
    surprises: list = field(default_factory=list)
    counts: Counter = field(default_factory=Counter)


class Phone(threading.Thread):
    """Joins either server at random, and sends a command again, with its id, until it has an answer."""

    def __init__(self, servers, place, seed, *, dozes=False):
        super().__init__(daemon=True)
        self.servers, self.dozes, self.random = servers, dozes, random.Random(seed)
        self.code, self.player, self.token = place["code"], place["player"], place["token"]
        self.diary = Diary()
        self.version, self.state = 0, None
        self.brisk, self.last_orders, self.home_time = (threading.Event() for _ in range(3))
        self.brisk.set()
        self._numbers = itertools.count(1)
        self.served_from = self._sent_at = 0  # When it sent its last command to be acknowledged.
        self._waiting = []
        self._slept_through = None

    @property
    def finished(self):
        return self.state and self.state["game"] and self.state["game"]["over"] and not self._waiting

    def run(self):
        try:
            while not self.home_time.is_set():
                self._server, self._other = self.random.sample(self.servers, 2)
                url = f"{self._server.ws_url}/ws/v1/tables/{self.code}"
                with suppress(*DROPPED), open_socket(url) as self._socket:
                    self._play()
                time.sleep(0.2)
        except Exception as error:
            self.diary.surprises.append(f"{self.player} broke down: {error!r}")
            raise

    def _play(self):
        self._socket.send(json.dumps({"type": "hello", "token": self.token}))
        if self._read()["type"] != "state":
            return
        while not self.home_time.is_set():
            if self._waiting:
                self.diary.counts["resent"] += 1
            elif command := self._choose():
                self._waiting = [self._note(command)]
                if "step" in command and self.random.random() < 0.15:
                    self._race(self._waiting[0])
            else:
                with suppress(TimeoutError):
                    self._read(timeout=0.2)
                continue
            if self._waiting:
                self._deliver(self._waiting[0])

    def _choose(self):
        state = self.state
        turn = state["turn"] or state["turns"].get(self.player)
        hosting = any(player["host"] and player["id"] == self.player for player in state["players"])
        if not state["game"] or state["game"]["over"]:
            return {"type": "start"} if hosting and not self.last_orders.is_set() else None
        # No step guards a correction, so its id alone stands between sending it again and paying twice.
        if hosting and turn and self.random.random() < 0.1:
            debit, credit = self.random.sample([player["id"] for player in state["players"]], 2)
            return {"type": "correct", "debit": debit, "credit": credit, "amount": self.random.randint(1, 9)}
        if not turn or turn["player"] != self.player or turn["stand_in"] or self._asleep(turn):
            return None
        self.brisk.wait(0.5)
        time.sleep(self.random.uniform(0, 0.05))
        if turn["roll"]:
            return {"type": "shut", "step": turn["step"], "tiles": self.random.choice(turn["ways"])}
        return {"type": "roll", "step": turn["step"], "dice": self.random.choice(turn["dice"])}

    def _asleep(self, turn):
        """Through the first turn of every other game, so that the clock runs out."""
        number = self.state["game"]["number"]
        if self.dozes and number % 2 and (not self._slept_through or self._slept_through[0] != number):
            self._slept_through = number, turn["step"]
        return self._slept_through == (number, turn["step"])

    def _note(self, command):
        command = command | {"id": f"c{next(self._numbers)}"}
        if command["type"] == "correct":
            command["note"] = self._key(command)
        self.diary.sent[self._key(command)] = command
        return command

    def _key(self, command):
        return f"{self.player}:{command['id']}"

    def _race(self, move):
        """The same move through both servers at once: as one command, or as two, like two tabs."""
        twin = move if self.random.random() < 0.5 else self._note(move)
        if twin is not move:
            self._waiting.append(twin)
        replies = []

        def post():
            with suppress(*DROPPED):
                replies.append(call(self._other, f"/tables/{self.code}/commands", twin, token=self.token))

        poster = threading.Thread(target=post)
        poster.start()
        try:
            time.sleep(self.random.uniform(0, 0.01))  # HTTP is the slower way, so it gets a start.
            self._deliver(move)
        finally:
            poster.join()
            self.diary.counts["races"] += len(replies)
            for reply in replies:
                if reply.text:  # A server can die between the head and the body.
                    self._answered(twin, reply.json)

    def _deliver(self, command):
        self._sent_at = time.monotonic()
        self._socket.send(json.dumps(command))
        while (reply := self._read()).get("id") != command["id"]:
            pass
        self._answered(command, reply)
        if reply.get("code") == "unavailable":
            time.sleep(0.2)

    def _answered(self, command, reply):
        if reply["type"] == "ack":
            self.diary.acknowledged[self._key(command)].add(reply["version"])
            self.served_from = max(self.served_from, self._sent_at)
        elif reply["code"] == "unavailable":
            self.diary.counts["unavailable"] += 1
            return
        else:
            self.diary.refused.add(self._key(command))
            if reply["code"] not in OVERTAKEN:
                self.diary.surprises.append(f"{command} got {reply}")
        if command in self._waiting:
            self._waiting.remove(command)

    def _read(self, timeout=30):
        frame = json.loads(self._socket.recv(timeout))
        if frame["type"] == "state":
            if frame["version"] < self.version:
                self.diary.surprises.append(f"Version {self.version} went back to {frame['version']}.")
            self.version, self.state = frame["version"], frame["state"]
        elif frame["type"] == "update":
            if frame["version"] != self.version + 1:
                self.diary.surprises.append(f"Version {frame['version']} came after {self.version}.")
            self.version, self.state = frame["version"], self.state | frame["state"]
            self.diary.seen.append((frame["version"], frame["events"]))
        return frame
