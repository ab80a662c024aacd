"""The clock, the stand-in, computers at rest, and a host who goes."""

import json
import sqlite3
import time
from contextlib import closing, contextmanager, suppress

import psutil
import psycopg
import pytest

from tests.support.client import Client, call, catch_up, open_table
from tests.support.server import Server


@pytest.fixture(scope="module")
def brisk(tmp_path_factory, store_env):
    env = store_env() | {"SHUTBOX_CLOCK_GRACE": "1", "SHUTBOX_HOST_AWAY": "1"}
    with Server(tmp_path_factory.mktemp("brisk"), env) as program:
        yield program


def stood_in(client):
    return client.until(lambda f: f["type"] == "update" and f["events"][0]["type"] == "stood_in")


def test_the_stand_in_finishes_a_dropped_phones_turn_only_after_the_grace(brisk):
    ann, bob = open_table(brisk, "Ann", "Bob", clock_s=5, format={"equal_turns": True})
    ann.do("start")
    deadline = ann.turn["deadline"]
    ann.close()
    stood_in(bob)
    assert time.time() * 1000 >= deadline + 1000 - 20
    bob.wait_for(lambda state: state["turn"]["player"] == bob.player)
    events = call(brisk, f"/tables/{ann.code}/games/1").json["events"]
    assert [event["stand_in"] for event in events if event["type"] == "turn_ended"] == [True]


def test_a_phone_that_is_plainly_there_gets_no_grace(start_server):
    server = start_server(SHUTBOX_CLOCK_GRACE="3600")
    [ann] = open_table(server, "Ann", clock_s=5)
    ann.do("start")
    for _ in range(60):
        ann.socket.send(json.dumps({"type": "ping"}))
        ann.until(lambda frame: frame["type"] == "pong")
        if "stood_in" in [event["type"] for event in ann.events]:
            break
        time.sleep(0.5)
    assert [event["type"] for event in ann.events].count("stood_in") == 1


@contextmanager
def server_frozen(server):
    """It wakes to find the roll and the clock both waiting."""
    process = psutil.Process(server.process.pid)
    process.suspend()
    try:
        yield
    finally:
        process.resume()


@contextmanager
def writes_held_up(server):
    """The roll has been decided, and is not yet stored, as the clock runs out."""
    if url := server.env.get("DATABASE_URL"):
        connection, lock = psycopg.connect(url), "LOCK TABLE games_commit IN EXCLUSIVE MODE"
    else:
        connection, lock = sqlite3.connect(server.data_dir / "shutbox.sqlite3"), "BEGIN IMMEDIATE"
    with closing(connection):
        connection.execute(lock)
        yield


@pytest.mark.parametrize("delay", [server_frozen, writes_held_up])
def test_the_clock_running_out_as_the_player_rolls_makes_one_roll(brisk, delay):
    players = [open_table(brisk, "Ann", clock_s=5)[0] for _ in range(5)]
    for ann in players:
        ann.do("start")
    due = [ann.turn["deadline"] / 1000 + 1 for ann in players]
    time.sleep(max(0, min(due) - 2 - time.time()))
    with delay(brisk):
        for ann in players:
            ann.socket.send(json.dumps({"type": "roll", "id": "late", "step": ann.turn["step"], "dice": 2}))
        assert time.time() < min(due), "No race: a clock ran out before its roll was sent."
        time.sleep(max(due) + 0.3 - time.time())
        for ann in players:
            with suppress(TimeoutError):
                while True:
                    assert ann.read(timeout=0)["type"] == "presence", "No race: one side has already won."

    for ann in players:
        reply = ann.until(lambda frame: frame.get("id") == "late")
        ann.wait_for(lambda state: state["game"]["over"])
        moves = [event["type"] for event in ann.events if event["type"] in ("rolled", "shut", "stood_in")]
        assert moves.count("stood_in") == 1
        if reply["type"] == "ack":
            assert moves[:2] == ["rolled", "stood_in"]
        else:
            assert (delay, moves[0]) == (server_frozen, "stood_in"), reply
        moves.remove("stood_in")
        assert set(moves[::2]) == {"rolled"}
        assert set(moves[1::2]) == {"shut"}


def test_without_a_clock_the_host_can_hand_a_turn_to_the_stand_in(server):
    ann, bob = open_table(server, "Ann", "Bob")
    ann.do("pass_host", player=bob.player)
    bob.do("start")
    bob.do("stand_in", step=bob.turn["step"])
    bob.wait_for(lambda state: state["game"]["over"] or state["turn"]["player"] == bob.player)
    assert [event["stand_in"] for event in bob.events if event["type"] == "turn_ended"] == [True]


def test_a_pause_stops_moves_and_the_clock_starts_afresh_after_it(server):
    [ann] = open_table(server, "Ann", clock_s=60)
    ann.do("start")
    deadline = ann.turn["deadline"]
    ann.do("pause", on=True)
    assert ann.turn["deadline"] is None
    assert "paused" in ann.send("roll", step=ann.turn["step"], dice=2)["message"]
    time.sleep(0.01)
    ann.do("pause", on=False)
    assert ann.turn["deadline"] > deadline


def test_computers_rest_while_nobody_is_connected(start_server):
    server = start_server()
    [ann] = open_table(server, "Ann", computers=["easy"], format={"rounds": None}, pace_ms=20)
    ann.do("start", sit_out=[ann.player])
    server.restart()  # Which also forgets the visit that opened the table.

    def events_so_far():
        return len(call(server, f"/tables/{ann.code}/games/1").json["events"])

    resting = events_so_far()
    time.sleep(0.5)
    assert events_so_far() == resting
    watcher = Client(server, ann.code)
    watcher.reach(watcher.version + 3)
    watcher.close()
    time.sleep(1)
    resting = events_so_far()
    time.sleep(0.5)
    assert events_so_far() == resting


def hosts(state):
    return [player["name"] for player in state["players"] if player["host"]]


def test_when_the_host_leaves_a_guest_can_start_a_game_at_once_and_gains_nothing_else(server):
    ann, bob = open_table(server, "Ann", "Bob")
    ann.do("leave")
    assert hosts(catch_up([ann, bob])) == ["Ann"]
    bob.do("start")
    assert bob.send("end_game")["code"] == "not_host"
