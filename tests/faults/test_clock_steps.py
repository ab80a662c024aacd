"""The server's time is set, as by a laptop that finds a network, in the middle of a turn."""

import json
import signal
import time

from games.realtime.scheduler import RETURN_SECONDS
from tests.faults import rigged
from tests.support.client import join, open_table

HOUR = 3600


def ping(client):
    client.socket.send(json.dumps({"type": "ping"}))
    return client.until(lambda frame: frame["type"] == "pong")["now"] / 1000


def stood_in(client):
    return [event["player"] for event in client.events if event["type"] == "stood_in"]


def started(server, play, clock_s):
    ann, ben = open_table(server, "Ann", "Ben", clock_s=clock_s, format={"rounds": 2, "play": play})
    ann.do("start")
    return ann, ben


def test_an_hour_forward_costs_nobody_a_turn(start_server):
    server = start_server(program=rigged.PROGRAM, CLOCK_STEP=str(HOUR), SHUTBOX_CLOCK_GRACE="0")
    tables = [started(server, play, 600) for play in ("turns", "together")]
    server.process.send_signal(signal.SIGUSR1)
    for ann, ben in tables:  # Each of these makes the server look at the table's clocks again.
        join(server, ann.code, "Cy")
        ben.connect(server)
    # Only a phone that has pinged steadily for this long has time called on it by its own ping.
    steady = time.monotonic() + RETURN_SECONDS + 1
    while time.monotonic() < steady:
        time.sleep(0.5)
        server_time = min(ping(ann) for ann, _ in tables)
    assert server_time > time.time() + HOUR - 60
    assert [stood_in(ann) for ann, _ in tables] == [[], []]


def test_an_hour_back_holds_no_table_up(start_server):
    server = start_server(program=rigged.PROGRAM, CLOCK_STEP=str(-HOUR), SHUTBOX_CLOCK_GRACE="0")
    ann, ben = started(server, "turns", 5)
    server.process.send_signal(signal.SIGUSR1)
    ann.until(lambda _: ben.player in stood_in(ann))
    assert stood_in(ann) == [ann.player, ben.player]
    assert ping(ann) < time.time() - HOUR + 60
