"""A table with nobody watching over it, on real servers and in real time."""

import signal
import time

from tests.faults import verdict
from tests.support.client import Client, call, catch_up, join, open_table

TOGETHER = {"kind": "totals", "rounds": 2, "play": "together"}
# Each turn is one roll, which cannot be paid.
QUICK = {"rules": {"start": [1], "one_die": "never"}, "chances": False}


def take_turn(client):
    turn = client.wait_for(lambda state: client.player in state["turns"])["turns"][client.player]
    client.do("roll", step=turn["step"], dice=2)


def server_time(client):
    return call(client.server, f"/tables/{client.code}").json["now"]


def test_a_night_survives_a_restart_and_each_game_starts_once_on_two_servers(site):
    [ann] = open_table(site.one, "Ann", format={"play": "together"}, stakes={"night": 5}, **QUICK)
    ben = join(site.two, ann.code, "Ben")
    ann.do("plan_night", ends_at=server_time(ann) + 3_600_000, break_s=5)
    for number in (1, 2):
        for client in (ann, ben):
            client.wait_for(lambda state, number=number: (state["game"] or {}).get("number") == number)
        if number == 2:
            ann.do("close_night")
        for client in (ann, ben):
            take_turn(client)
        if number == 1:
            site.one.kill()
            site.two.kill()
            site.mend()
            ann.connect(site.one)
            ben.connect(site.two)
    state = ben.wait_for(lambda state: state["night"]["over"])
    log = verdict.stored_log(site.one, ann.code)
    assert [(game["number"], len(game["seats"])) for game in verdict.events_in(log, "game_started")] == [
        (1, 2),
        (2, 2),
    ]
    assert (state["night"]["places"], state["pool"]) == ({"p1": 1, "p2": 1}, 0)
    assert list(verdict.unaudited(site.one)) == []


def test_a_phone_that_has_gone_is_waited_for_once_even_with_no_clock(start_server):
    server = start_server(SHUTBOX_CLOCK_GRACE="1")
    ann, ben = open_table(server, "Ann", "Ben", format=TOGETHER, **QUICK)
    ann.do("start")
    ben.close()
    take_turn(ann)
    ann.wait_for(lambda state: state["game"]["round"] == 2)
    assert ann.state["players"][1]["missed"]
    ben.connect(server)  # Being connected is no tap, so the second turn is not waited for either.
    take_turn(ann)
    assert ann.wait_for(lambda state: state["game"]["over"])["game"]["stood_in"] == {"p2": 2}


def test_a_removed_rival_is_played_for_to_the_end_of_a_staked_game(server):
    ann, ben = open_table(server, "Ann", "Ben", format=TOGETHER, stakes={"game": 500}, **QUICK)
    ann.do("start")
    take_turn(ann)
    assert ann.do("remove", player=ben.player, preview=True)["preview"]["covered"] == ["p2"]
    ann.do("remove", player=ben.player)
    take_turn(ann)
    game = ann.wait_for(lambda state: state["game"]["over"])["game"]
    assert (game["net"], game["interventions"][0]["by"]) == ({"p1": 0, "p2": 0}, "p1")


def test_guests_are_told_when_the_host_is_away_and_when_they_are_back(start_server):
    server = start_server(SHUTBOX_HOST_AWAY="1")
    ann, ben = open_table(server, "Ann", "Ben")
    ann.close()
    assert ben.until(lambda frame: "unattended" in frame)["unattended"]["start"] == "anyone"
    assert ben.send("lock", on=True)["code"] == "not_host"
    ann.connect(server)
    ben.until(lambda frame: frame["type"] == "presence" and "unattended" not in frame)
    assert (ben.send("start")["code"], ben.state["door"]["owner"]) == ("not_host", "p1")


def test_a_turn_keeps_its_time_while_the_server_is_frozen(start_server):
    server = start_server(SHUTBOX_CLOCK_GRACE="0")
    ann, ben = open_table(server, "Ann", "Ben", clock_s=5)
    ann.do("start")
    server.process.send_signal(signal.SIGSTOP)
    time.sleep(6)
    server.process.send_signal(signal.SIGCONT)
    ben.until(lambda frame: any(event["type"] == "stood_in" for event in frame.get("events", ())))
    before_the_stand_in = ben.events[: [event["type"] for event in ben.events].index("stood_in")]
    held = [
        event["until"] - event["since"] for event in before_the_stand_in if event["type"] == "clocks_held"
    ]
    assert sum(held) >= 6000


def test_a_slow_turn_keeps_its_time_while_no_server_runs(start_server):
    server = start_server()
    ann, ben = open_table(server, "Ann", "Ben", clock_s=8 * 3600)
    ann.do("start")
    deadline = catch_up([ann, ben])["turn"]["deadline"]
    server.kill()
    stopped = time.time()
    time.sleep(1)
    off_ms = (time.time() - stopped) * 1000
    watcher = Client(server.start(), ann.code)
    assert (
        watcher.wait_for(lambda state: state["turn"]["deadline"] > deadline)["turn"]["deadline"]
        >= deadline + off_ms
    )
