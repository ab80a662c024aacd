"""One server on SQLite, as a pub runs it."""

import sqlite3
from contextlib import closing, contextmanager

import pytest

from tests.faults import verdict
from tests.faults.outages import full_disk
from tests.support.client import call, fetch, open_table, play
from tests.support.processes import wait_until
from tests.support.server import Server


@pytest.fixture(scope="module")
def pub(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("pub")) as server:
        yield server


@contextmanager
def locked_database(server):
    with closing(sqlite3.connect(server.data_dir / "shutbox.sqlite3")) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


def test_after_a_kill_the_same_roll_is_on_the_lid_computers_go_on_and_the_pool_is_paid_once(pub):
    settings = {"stakes": {"round": 5}, "format": {"equal_turns": True}, "pace_ms": 50}
    [ann] = open_table(pub, "Ann", computers=["hard", "expert"], **settings)
    ann.do("start")
    roll = {"id": "roll", "step": ann.turn["step"], "dice": 2}
    ack, before = ann.do("roll", **roll), ann.state
    assert before["turn"]["roll"]

    pub.kill()
    ann.connect(pub.start())
    assert (ann.state, ann.send("roll", **roll)) == (before, ack)

    play([ann], until=lambda state: state["turn"]["player"] != ann.player)
    ann.reach(ann.version + 1)
    pub.kill()  # This time on a computer's turn.
    ann.connect(pub.start())
    state = play([ann])

    log = verdict.stored_log(pub, ann.code)
    assert [len(verdict.events_in(log, kind)) for kind in ("turn_ended", "paid_out")] == [3, 1]
    assert state["pool"] == 0
    assert [*verdict.unbalanced(state, log), *verdict.unverified(pub, ann.code, log)] == []
    assert list(verdict.unaudited(pub)) == []


@pytest.mark.parametrize("outage", [full_disk, locked_database])
def test_while_nothing_can_be_written_nothing_is_acknowledged_and_play_resumes_by_itself(pub, outage):
    ann, ben = open_table(pub, "Ann", "Ben", stakes={"round": 5})
    ann.do("start")
    before, commands = ann.version, f"/tables/{ann.code}/commands"
    roll = {"type": "roll", "id": "roll", "step": ann.turn["step"], "dice": 2}
    with outage(pub):
        refusal = call(pub, commands, roll, token=ann.token)
        assert (refusal.status, refusal.code) == (503, "unavailable")
        assert call(pub, f"/tables/{ann.code}").json["version"] == before
        wait_until(lambda: fetch(pub, "/healthz").status == 503, "the health check to fail")
        assert fetch(pub, "/livez").status == 200
    wait_until(pub.answers, "the health check to pass with no move made")
    ack = wait_until(lambda: call(pub, commands, roll, token=ann.token).json.get("version"), "service")
    assert ack == before + 1
    ann.reach(ack)
    state = play([ann, ben])
    log = verdict.stored_log(pub, ann.code)
    assert [*verdict.unbalanced(state, log), *verdict.unverified(pub, ann.code, log)] == []
    assert verdict.query(pub, "PRAGMA integrity_check") == [("ok",)]
