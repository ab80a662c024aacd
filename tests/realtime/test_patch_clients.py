"""Clients that ask for patches see the same table as those that do not, for fewer bytes."""

import json

import jsonpatch
import pytest

from tests.support.client import Client, call, catch_up, join, open_socket, open_table
from tests.support.processes import PATIENCE, wait_until


class Patched:
    def __init__(self, server, code, token=None):
        self.socket = open_socket(f"{server.ws_url}/ws/v1/tables/{code}")
        self.socket.send(json.dumps({"type": "hello", "token": token, "patches": True}))
        self.frames = []
        self.read()

    def read(self):
        frame = json.loads(self.socket.recv(PATIENCE))
        self.frames.append(frame)
        if frame["type"] == "state":
            self.version, self.state = frame["version"], frame["state"]
        elif frame["type"] == "update":
            assert (frame["version"], set(frame)) == (
                self.version + 1,
                {"type", "version", "events", "patch"},
            )
            self.version, self.state = frame["version"], jsonpatch.apply_patch(self.state, frame["patch"])
        return frame

    def at(self, version):
        while self.version < version:
            self.read()
        return self.state

    def presence(self, wanted):
        while (frame := self.read())["type"] != "presence" or not wanted(frame):
            pass
        return frame


def move(client):
    turn = client.state["turns"].get(client.player) or client.turn
    if turn and turn["player"] == client.player:
        if turn["roll"]:
            client.do("shut", step=turn["step"], tiles=turn["ways"][0])
        else:
            client.do("roll", step=turn["step"], dice=turn["dice"][-1])


@pytest.mark.parametrize("play", ["turns", "together"])
def test_patches_add_up_to_the_state_after_every_commit(server, play):
    clients = open_table(server, "Ann", "Bob", format={"play": play, "rounds": 2}, stakes={"round": 5})
    ann, patched = clients[0], Patched(server, clients[0].code)
    ann.do("start")
    clients.append(join(server, ann.code, "Cat"))
    while not catch_up(clients)["game"]["over"]:
        for client in clients:
            assert catch_up(clients) == patched.at(ann.version)
            move(client)
    assert ann.state == patched.at(ann.version)
    told = {event["type"]: event for frame in patched.frames for event in frame.get("events", ())}
    assert told["staked"] == {"type": "staked", "pool": "round"}
    assert "seats" not in told["game_started"] | told["round_dealt"] | told["roster_changed"]
    assert all("seats" in event for event in ann.events if event["type"] == "round_dealt")


@pytest.mark.parametrize("play", ["turns", "together"])
def test_joining_and_leaving_a_crowd_cost_each_phone_under_a_kilobyte(server, play):
    [ann] = open_table(server, "Ann", computers=["easy"] * 100, format={"play": play}, pace_ms=3000)
    ann.do("start")
    ann.do("pause", on=True)
    patched = Patched(server, ann.code)
    late = join(server, ann.code, "Late")
    late.do("leave")
    assert patched.at(late.version) == late.state
    sizes = [len(json.dumps(frame, separators=",:")) for frame in patched.frames if frame["type"] == "update"]
    assert len(sizes) == 2
    assert max(sizes) < 1000


def test_presence_comes_whole_once_and_then_as_changes(server):
    [ann] = open_table(server, "Ann")
    patched = Patched(server, ann.code)
    assert patched.read() == {"type": "presence", "present": ["p1"], "watchers": 1}
    bob = join(server, ann.code, "Bob")
    assert "present" not in patched.presence(lambda frame: "p2" in frame["came"])
    bob.close()
    assert patched.presence(lambda frame: frame["went"]) == {
        "type": "presence",
        "came": [],
        "went": ["p2"],
        "watchers": 1,
    }


def test_a_poll_gets_patches_and_the_changes_of_presence_since_its_version(server):
    ann, bob = open_table(server, "Ann", "Bob")
    path = f"/tables/{ann.code}/updates?patches=true"
    state, presence = call(server, path).json["frames"]
    assert presence["present"] == ["p1", "p2"]
    ann.do("rename", name="Annie")
    bob.close()
    wait_until(lambda: call(server, path).json["frames"][1]["present"] == ["p1"])
    ann.do("rename", name="Anna")
    *updates, presence = call(server, f"{path}&after={state['version'] + 1}").json["frames"]
    assert (presence["came"], presence["went"]) == ([], ["p2"])
    updates = call(server, f"{path}&after={state['version']}").json["frames"][:-1]
    patch = [operation for update in updates for operation in update["patch"]]
    assert jsonpatch.apply_patch(state["state"], patch) == Client(server, ann.code).state
