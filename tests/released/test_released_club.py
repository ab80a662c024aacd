"""A club's data as the first release wrote it, against what that release said of it. record.py made it."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.conf import settings

from shutbox.cli import main
from tests.released import answers, club
from tests.support.client import Client, call, fetch, play
from tests.support.server import Server

FOLDER = Path(__file__).parent / "1-club"
THEN = json.loads(gzip.decompress((FOLDER / "answers.json.gz").read_bytes()))
TABLES = THEN["tables"]
RECORDS = TABLES["club"]["said"]["records"]
# Every clock in the data ran out long ago, and every host is away.
NO_HURRY = {"SHUTBOX_CLOCK_GRACE": "3600", "SHUTBOX_HOST_AWAY": "3600"}


def unpack_database(folder):
    folder.mkdir(exist_ok=True)
    path = folder / "shutbox.sqlite3"
    path.write_bytes(gzip.decompress((FOLDER / "shutbox.sqlite3.gz").read_bytes()))
    return path


@pytest.fixture(scope="module", params=["backup"] if settings.ON_POSTGRES else ["database", "backup"])
def opened(request, tmp_path_factory, store_env):
    """Today's server on the released data, and what it says before anyone plays."""
    server = Server(tmp_path_factory.mktemp("club"), NO_HURRY)
    server.restored = request.param == "backup"
    if not server.restored:
        unpack_database(server.data_dir)
    else:
        server.env |= store_env()
        restored = server.run("restore", FOLDER / "backup.shutbox")
        assert restored.returncode == 0, restored.stderr
    with server:
        said = {name: answers.about_table(server, t["code"], t["tokens"]) for name, t in TABLES.items()}
        yield server, said, answers.personal_records(server, club.ANNS_PHONE)


def test_the_data_has_what_an_upgrade_could_lose(tmp_path):
    with closing(sqlite3.connect(unpack_database(tmp_path))) as database:
        [migration] = database.execute("SELECT max(name) FROM django_migrations WHERE app = 'games'")
        [snapshot] = database.execute("SELECT max(snapshot_version) FROM games_table")
    said = TABLES["club"]["said"]
    assert migration == ("0002_append_only_ledger",)
    assert 0 < snapshot[0] < said["version"]
    kinds = {record["settings"]["format"]["kind"] for record in RECORDS}
    assert kinds == {"rounds", "totals", "knockout", "race", "tug"}
    assert any(record["settings"]["real_dice"] for record in RECORDS)
    assert all([said["state"]["turn"]["roll"], said["state"]["turn"]["deadline"], said["state"]["pool"]])
    assert all([said["standings"], said["settlement"]["payments"], *THEN["personal"].values()])


@pytest.mark.parametrize(
    "subject", ["version", "state", "standings", "bests", "settlement", "ledger", "scores", "records"]
)
def test_each_table_says_what_the_release_said(opened, subject):
    server, said, _ = opened
    for name, table in TABLES.items():
        answers.assert_says_the_same(
            subject, table["said"][subject], said[name][subject], restored=server.restored
        )


def test_a_phone_keeps_its_personal_records(opened):
    *_, personal = opened
    assert answers.as_of(THEN["personal"], personal) == THEN["personal"]


def test_each_table_belongs_to_its_opener_or_whom_they_chose_or_else_to_its_host(opened):
    _, said, _ = opened
    ann, bob, cat = "p1", "p2", "p3"
    assert {name: table["state"]["door"]["owner"] for name, table in said.items()} == {
        "club": ann,
        "solo": ann,
        "opener_away": ann,
        "opener_back_after_being_away": ann,
        "passed_by_the_opener": bob,
        "passed_by_the_opener_to_one_who_went_away": bob,
        "passed_by_an_acting_host": ann,
        "opener_left": ann,
        "opener_left_and_the_heir_passed_it_on": ann,
        "opener_removed": bob,
        "opener_merged": cat,
        "opener_merged_by_an_acting_host": cat,
        "opener_erased": bob,
    }


def test_an_erased_name_stays_erased(opened):
    server, said, _ = opened
    assert club.ERASED_NAME not in json.dumps(said)
    sheet = fetch(server, f"/t/{TABLES['club']['code']}/book/games/1")
    assert (sheet.status, club.ERASED_NAME in sheet.text) == (200, False)


def test_the_game_in_progress_is_played_out_with_the_released_tokens_and_the_audit_passes(opened, tmp_path):
    server, *_ = opened
    code, tokens = TABLES["club"]["code"], TABLES["club"]["tokens"]
    state = play([Client(server, code, player, token) for player, token in tokens.items()])
    assert (bool(state["game"]["winners"]), state["game"]["early"], state["pool"]) == (True, False, 0)

    begun, ended = RECORDS[-1], call(server, f"/tables/{code}/games/{len(RECORDS)}").json
    assert answers.as_of(begun["events"], ended["events"][: len(begun["events"])]) == begun["events"]
    assert ended["commitment"] == begun["commitment"]
    assert verifies(ended, tmp_path)
    audit = server.run("audit")
    assert audit.returncode == 0, audit.stdout + audit.stderr


def verifies(record, folder):
    (folder / "game.json").write_text(json.dumps(record))
    return main(["verify", str(folder / "game.json")]) == 0


@pytest.mark.parametrize("record", RECORDS[:-1], ids=lambda record: record["number"])
def test_each_finished_record_verifies(record, tmp_path):
    assert verifies(record, tmp_path)


@pytest.mark.slow
def test_frames_still_have_every_key_that_the_release_sent(server):
    ann, *others = club.club(server)
    places = set()
    for frame in (frame for person in (ann, *others) for frame in person.frames):
        for place, keys in answers.objects_in(frame, frame["type"]):
            places.add(place)
            assert set(THEN["keys"].get(place, ())) - keys <= {"away_host"}, place
    # Only these depend on how the dice fall.
    assert THEN["keys"].keys() - places <= {"update.events.carried", "update.events.round_won"}

    fresh = Client(server, ann.code)
    others[0].reach(fresh.version)
    assert others[0].state == fresh.state  # So no update left out a key that had changed.
