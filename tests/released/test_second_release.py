"""Data as the second release wrote it, against what that release said of it. second.py made it."""

import gzip
import json
from pathlib import Path

import pytest
from django.conf import settings

from tests.released import answers, second
from tests.released.test_released_club import NO_HURRY, verifies
from tests.support.client import Client, call
from tests.support.server import Server

FOLDER = Path(__file__).parent / "2-club"
TABLES = json.loads(gzip.decompress((FOLDER / "answers.json.gz").read_bytes()))["tables"]
FINISHED = [record for table in TABLES.values() for record in table["said"]["records"] if record["seed"]]


@pytest.fixture(scope="module", params=["backup"] if settings.ON_POSTGRES else ["database", "backup"])
def opened(request, tmp_path_factory, store_env):
    server = Server(tmp_path_factory.mktemp("second"), NO_HURRY)
    server.restored = request.param == "backup"
    if server.restored:
        server.env |= store_env()
        server.run("restore", FOLDER / "backup.shutbox").check_returncode()
    else:
        server.data_dir.mkdir()
        packed = (FOLDER / "shutbox.sqlite3.gz").read_bytes()
        (server.data_dir / "shutbox.sqlite3").write_bytes(gzip.decompress(packed))
    with server:
        said = {name: answers.about_table(server, t["code"], t["tokens"]) for name, t in TABLES.items()}
        for name, table in TABLES.items():
            said[name]["league"] = call(server, f"/tables/{table['code']}/league?season=1").json
        yield server, said


def people(server, name):
    return [Client(server, TABLES[name]["code"], *seat) for seat in TABLES[name]["tokens"].items()]


def test_the_data_has_what_an_upgrade_could_lose():
    states = {name: table["said"]["state"] for name, table in TABLES.items()}
    assert {name: state["door"]["away_host"] for name, state in states.items()} == {
        "league": None,
        "wooden": "p1",
        "acting": "p1",
    }
    assert all(state["pool"] and not state["game"]["over"] for state in states.values())
    league = TABLES["league"]["said"]["league"]
    assert league["teams"]
    assert "Old Tom" in {row["name"] for row in league["rows"]}
    assert [record["format"] for record in FINISHED] == ["shutbox-game/2"]


@pytest.mark.parametrize(
    "subject", ["version", "state", "standings", "settlement", "ledger", "scores", "records", "league"]
)
def test_each_table_says_what_the_release_said(opened, subject):
    server, said = opened
    for name, table in TABLES.items():
        then = table["said"][subject]
        answers.assert_says_the_same(subject, then, said[name][subject], restored=server.restored)


@pytest.mark.parametrize("name", ["wooden", "acting"])
def test_a_table_with_an_acting_host_is_its_owners_again(opened, name):
    _ann, bob, _cat = people(opened[0], name)
    assert [player["id"] for player in bob.state["players"] if player["host"]] == ["p1"]
    assert (bob.state["door"]["cohosts"], bob.send("sit_out", player="p3")["code"]) == ([], "not_host")


@pytest.mark.parametrize("record", FINISHED, ids=lambda record: record["number"])
def test_each_finished_record_verifies(record, tmp_path):
    assert verifies(record, tmp_path)


def test_the_games_in_play_are_played_out_and_the_audit_passes(opened, tmp_path):
    server, _ = opened
    for name in ("league", "acting"):
        second.play_together(playing := people(server, name))
        game = playing[0].state["game"]
        assert (bool(game["winners"]), playing[0].state["pool"]) == (True, 0)
        assert verifies(call(server, f"/tables/{playing[0].code}/games/{game['number']}").json, tmp_path)
    ann = people(server, "wooden")[0]
    while ann.turn:
        ann.do("score", step=ann.turn["step"], open=[5])
    ann.do("confirm_round", step=ann.state["round"]["step"])
    ann.do("end_game")
    audit = server.run("audit")
    assert audit.returncode == 0, audit.stdout + audit.stderr
