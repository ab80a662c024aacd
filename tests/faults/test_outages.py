"""Redis and PostgreSQL go away, and come back."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psycopg
import pytest

from games.database import BACK_OFF_SECONDS
from tests.faults import verdict
from tests.faults.outages import DISK_FULL, failing_inserts, hung
from tests.support.client import call, catch_up, fetch, open_table
from tests.support.processes import wait_until

PROMISED_SECONDS = 5


def reaction_crosses(sender, hearer):
    """Reactions are not stored, so only Redis can carry one to the other server."""
    sender.socket.send(json.dumps({"type": "react", "reaction": "beer"}))
    with suppress(TimeoutError):
        while True:
            frame = hearer.read(timeout=0.3)
            if frame["type"] == "reaction" and frame["player"] == sender.player:
                return True
    return False


def until_acknowledged(client, kind, **fields):
    def attempt():
        reply = client.send(kind, **fields)
        assert reply["type"] == "ack" or reply["code"] == "unavailable", reply
        return reply.get("version")

    return wait_until(attempt, "service to return")


def test_after_redis_restarts_every_client_is_up_to_date_within_five_seconds_unasked(site):
    ann, ben, wat = site.table()
    site.redis.kill()
    ann.do("start")
    ann.move()
    site.redis.start()
    deadline = time.monotonic() + PROMISED_SECONDS
    for client in (ben, wat):
        while client.version < ann.version:
            client.read(timeout=max(0, deadline - time.monotonic()))
        assert client.state == ann.state


@pytest.mark.parametrize("busy", [True, False], ids=["while in use", "while quiet"])
def test_after_redis_restarts_it_carries_news_both_ways_again(site, busy):
    ann, ben, _ = site.table()
    site.redis.kill()
    if busy:
        assert not reaction_crosses(ann, ben)
    site.redis.start()
    wait_until(lambda: reaction_crosses(ann, ben) and reaction_crosses(ben, ann), "reactions to cross", 30)


def test_an_outage_of_redis_is_one_line_in_the_log(site):
    ann, ben, _ = site.table()
    wait_until(lambda: reaction_crosses(ann, ben) and reaction_crosses(ben, ann), "reactions to cross", 30)
    before = len(site.one.log)
    site.redis.kill()
    ann.do("start")
    ann.move()
    time.sleep(3)  # Long enough for several attempts to reach it.
    [line] = site.one.log[before:].splitlines()
    assert "Redis is away" in line


def test_play_goes_on_while_redis_hangs(site):
    ann, ben, _ = site.table()
    with hung(site.redis):
        ann.do("start")
        ann.move()
        assert catch_up([ann, ben]) == ben.state
    wait_until(lambda: reaction_crosses(ann, ben) and reaction_crosses(ben, ann), "reactions to cross", 30)


def test_connections_that_died_while_idle_cost_nobody_a_refusal(site):
    site.table()
    verdict.query(
        site.one,
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
        " WHERE datname = current_database() AND pid <> pg_backend_pid()",
    )
    time.sleep(3 * BACK_OFF_SECONDS)  # Being idle is the condition.
    ann, ben, _ = site.table()
    assert ann.state == ben.state


def test_while_the_database_is_away_nothing_is_acknowledged_and_play_resumes_by_itself(site):
    ann, ben, wat = site.table(stakes={"round": 5})
    ann.do("start")
    before, roll = ann.version, {"id": "roll", "step": ann.turn["step"], "dice": 2}
    site.postgres.kill()
    assert ann.send("roll", **roll)["code"] == "unavailable"
    for answer in (
        call(site.two, f"/tables/{ann.code}/commands", {"type": "roll", **roll}, token=ann.token),
        call(site.two, f"/tables/{ann.code}/players", {"name": "Cy"}),
        call(site.two, "/tables", {"name": "Di"}),
    ):
        assert (answer.status, answer.code, answer.headers["Retry-After"]) == (503, "unavailable", "2")
    assert ann.version == before
    site.postgres.start()
    assert until_acknowledged(ann, "roll", **roll) == before + 1
    for client in (ann, ben):  # On the sockets that they had before.
        client.reach(until_acknowledged(client, "sit_in"))
    log = verdict.stored_log(site.one, ann.code)
    assert list(verdict.unbalanced(catch_up([wat, ann, ben]), log)) == []
    assert (len(verdict.events_in(log, "rolled")), wat.state["pool"]) == (1, 10)


def test_a_database_that_hangs_gets_commands_refused_and_none_is_made_twice(site):
    ann, _, wat = site.table()
    ann.do("start")
    before, roll = ann.version, {"id": "roll", "step": ann.turn["step"], "dice": 2}
    with psycopg.connect(site.one.env["DATABASE_URL"]) as connection:
        connection.execute("LOCK games_commit")
        ann.socket.send(json.dumps({"type": "roll", **roll}))
        assert call(site.two, f"/tables/{ann.code}").code == "unavailable"
        assert ann.until(lambda frame: frame.get("id") == "roll")["code"] == "unavailable"
    assert until_acknowledged(ann, "roll", **roll) == before + 1
    assert catch_up([ann, wat]) == wat.state
    assert len(verdict.events_in(verdict.stored_log(site.one, ann.code), "rolled")) == 1
    wait_until(lambda: call(site.two, f"/tables/{ann.code}/players", {"name": "Cy"}).status == 201, "a join")


def test_while_postgresql_hangs_every_page_answers_and_a_server_can_be_stopped(site):
    ann, ben, _ = site.table()
    ann.do("start")
    roll = {"id": "roll", "step": ann.turn["step"], "dice": 2}
    logged = len(site.one.log), len(site.two.log)
    paths = ["/healthz", f"/t/{ann.code}", f"/t/{ann.code}/book", f"/api/v1/tables/{ann.code}/ledger.csv"]
    with hung(site.postgres), ThreadPoolExecutor(len(paths)) as visitors:
        pages = visitors.map(lambda path: fetch(site.two, path).status, paths)
        ann.socket.send(json.dumps({"type": "roll", **roll}))
        site.one.process.terminate()
        assert site.one.process.wait(10) == 0
        assert list(pages) == [503] * len(paths)
    ben.reach(until_acknowledged(ben, "rename", name="Benny"))
    ann.connect(site.two)
    until_acknowledged(ann, "roll", **roll)
    assert len(verdict.events_in(verdict.stored_log(site.two, ann.code), "rolled")) == 1
    assert "Traceback" not in site.one.log[logged[0] :] + site.two.log[logged[1] :]


def test_computers_take_up_their_game_when_the_database_returns(site):
    [ann] = open_table(site.one, "Ann", computers=["hard", "easy"], format={"rounds": None}, pace_ms=20)
    ann.do("start", sit_out=[ann.player])
    site.postgres.kill()
    assert ann.send("lock", on=True)["code"] == "unavailable"
    site.postgres.start()
    ann.reach(max(verdict.stored_log(site.one, ann.code)) + 10)


def test_when_postgresql_reports_a_full_disk_commands_can_be_sent_again(site):
    ann, _, _ = site.table()
    before = ann.version
    with failing_inserts(site.one, DISK_FULL):
        assert ann.send("start", id="start")["code"] == "unavailable"
        wait_until(lambda: ann.send("start", id="start") and fetch(site.one, "/healthz").status == 503)
    wait_until(site.one.answers, "the health check to pass with no move made")
    assert until_acknowledged(ann, "start", id="start") == before + 1


@pytest.mark.parametrize("state", ["22000", "40P01"], ids=["bad data", "deadlock"])
def test_one_tables_failure_fails_no_other_in_its_batch(site, state):
    first, *batch = hosts = [open_table(site.one, "Ann")[0] for _ in range(5)]
    with failing_inserts(site.one, state, "NEW.command LIKE '%doomed'") as connection:
        with connection.transaction():
            # The writer waits here with the first command, while the rest queue up behind it as one batch.
            connection.execute("LOCK games_commit IN SHARE MODE")
            for host in hosts:
                name = "doomed" if host is batch[1] else "fine"
                host.socket.send(json.dumps({"type": "start", "id": name}))
                call(site.one, f"/tables/{first.code}")
        replies = [host.until(lambda frame: "id" in frame) for host in hosts]
    assert [reply.get("code", "ack") for reply in replies] == ["ack", "ack", "unavailable", "ack", "ack"]
