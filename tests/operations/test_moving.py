"""A club moves house: its table is exported from one server and imported into another."""

import gzip
import json
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
import requests

from games import models
from games.identity import recovery
from games.storage.audit import audit
from games.tables import upkeep
from shutbox.operations import moving
from shutbox.operations.errors import CannotProceed
from tests.book.files import LISTED, as_csv
from tests.faults import verdict
from tests.operations.evening import Evening
from tests.operations.test_backup import lines_of, refused, resealed, succeeds
from tests.support.client import Client, call, catch_up, open_table, play
from tests.support.server import Server

READS = ["/ledger.csv", "/scores.csv", "/league?season=1", "/league", "/settlement", "/games/1"]


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """On SQLite, with a league, an import, a payment, a recovery key, an erased name and a game in play."""
    with Server(tmp_path_factory.mktemp("old")).migrated() as old:
        ann, ben, cat = players = open_table(old, "Ann", "Ben", "Catriona", stakes={"round": 5})
        path = f"/tables/{ann.code}"
        sheet = {"token": ann.token, "headers": {"Content-Type": "text/csv"}}
        assert call(old, f"{path}/results", as_csv(LISTED), **sheet).json["results"]
        ann.do("start_season", name="Spring")
        ann.do("set_team", player=ben.player, team="Reds")
        ann.do("start")
        play(players)
        ann.do("correct", debit=ben.player, credit=ann.player, amount=100, note="Crisps")
        ann.do("pay", payer=ben.player, payee=ann.player, amount=20)
        key = ann.do("recovery_key")["key"]
        ann.do("forget", player=cat.player)
        ann.do("start")
        catch_up([ann, ben])
        next(each for each in (ann, ben) if each.player == ann.turn["player"]).move()
        file = old.folder / "club.shutbox-table"
        succeeds(old.run("table", "export", ann.code.lower(), file))
        reads = {read: call(old, path + read).text for read in READS}
        tokens = {each.player: each.token for each in (ann, ben)}
        yield SimpleNamespace(old=old, code=ann.code, key=key, tokens=tokens, file=file, reads=reads)


def download(club, token):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return requests.get(f"{club.old.url}/api/v1/tables/{club.code}/export", headers=headers)


def test_the_owner_alone_downloads_the_same_file_and_it_holds_no_secret(club):
    owner, guest = club.tokens.values()
    assert [download(club, token).status_code for token in (guest, None)] == [403, 401]
    answer = download(club, owner)
    assert answer.content == club.file.read_bytes()
    assert f"{club.code}.shutbox-table" in answer.headers["Content-Disposition"]
    text = gzip.decompress(answer.content).decode()
    revealed, live = [
        commit.seed for commit in verdict.stored_log(club.old, club.code).values() if commit.seed
    ]
    [(salt,)] = verdict.query(club.old, "SELECT reply FROM games_commit WHERE events LIKE '%key_made%'")
    assert revealed in text
    assert [
        word for word in (live, owner, club.key, json.loads(salt)["key"], "Catriona") if word in text
    ] == []


def test_a_club_moves_to_a_busy_postgresql_with_the_same_ledger_and_league(
    club, start_server, shared_postgres
):
    new = start_server(DATABASE_URL=shared_postgres.create_database())
    regulars = Evening(new.url).play_game()
    with ThreadPoolExecutor(1) as pool:
        importing = pool.submit(new.run, "table", "import", club.file)
        while not importing.done():
            regulars.play_game()
    assert succeeds(importing.result()).splitlines()[-1] == club.code
    path = f"/tables/{club.code}"
    assert {read: call(new, path + read).text for read in READS} == club.reads

    players = [Client(new, club.code, *seat) for seat in club.tokens.items()]
    assert players[0].state["commitment"] != call(club.old, path).json["state"]["commitment"]
    assert play(players)["game"]["restored"]
    assert call(new, f"{path}/claims", {"key": club.key}).json["player"] == players[0].player

    before = verdict.stored_log(new, club.code)
    assert succeeds(new.run("table", "import", club.file)).endswith(
        f"nothing was added. Its code is:\n{club.code}\n"
    )
    assert verdict.stored_log(new, club.code) == before
    assert "2 tables: no faults" in succeeds(new.run("audit"))


def test_a_table_can_be_the_first_thing_in_a_new_data_folder(club, tmp_path):
    new = Server(tmp_path)
    assert succeeds(new.run("table", "import", club.file)).endswith(f"{club.code}\n")
    assert "for `shutbox table import`" in refused(new.run("restore", club.file, "--force"))


def imported(path):
    return list(moving.import_table(path))[-1]


def stored():
    return [model._base_manager.count() for model in (models.Table, models.Commit, models.Player)]


@pytest.mark.django_db
def test_where_its_code_is_taken_it_gets_another_and_the_old_one_still_goes_with_its_key(club):
    models.Table.objects.create(id="other", code=club.code, opened_at="2026-01-01T00:00Z")
    code = imported(club.file)
    table = models.Table.objects.get(code=code)
    assert (code != club.code, audit(table.pk)) == (True, [])
    assert recovery.find(club.code, club.key, "127.0.0.1").table == table
    assert imported(club.file) == code


@pytest.mark.django_db
def test_a_name_can_still_be_erased_from_the_log_after_a_move(club):
    table = models.Table.objects.get(code=imported(club.file))
    upkeep.erase_name(table.pk, "p2")
    assert not table.commits.filter(events__contains='"Ben"').exists()


@pytest.mark.django_db
def test_a_later_file_never_overwrites_the_copy_that_is_here(club, tmp_path):
    header, *commits, _seal = lines_of(club.file)
    earlier = json.dumps(json.loads(header) | {"version": len(commits) - 1}).encode()
    (tmp_path / "earlier").write_bytes(resealed([earlier, *commits[:-1]]))
    imported(tmp_path / "earlier")
    with pytest.raises(CannotProceed, match=f"shutbox table delete {club.code} --now"):
        imported(club.file)


def changed(kind, change):
    """The file with its first event of a kind changed, and sealed again."""

    def spoil(lines):
        header, *commits = map(json.loads, lines[:-1])
        events = (event for *_, events in commits for event in events)
        change(header if kind == "header" else next(event for event in events if event["type"] == kind))
        return resealed([json.dumps(line).encode() for line in (header, *commits)])

    return spoil


def other_dice(roll):
    roll["dice"] = [face % 6 + 1 for face in roll["dice"]]


def to_the_other(payout):
    payout["entries"][0]["player"] = "p2" if payout["entries"][0]["player"] == "p1" else "p1"


SPOILS = {
    "cut short": lambda lines: gzip.compress(b"\n".join(lines))[:-30],
    "has been changed": lambda lines: b"\n".join(lines).replace(b"Crisps", b"Nuts"),
    "not a file that `shutbox table export` made": lambda lines: b"date,name,score",
    "too large": lambda lines: gzip.compress(lines[0] + b"\n") + gzip.compress(b" " * 2**20) * 257,
    "shutbox-table/2', from a later release": changed("header", lambda h: h.update(format="shutbox-table/2")),
    "later release, 99.0.0": changed("header", lambda header: header.update(release="99.0.0")),
    "first line, id": changed("header", lambda header: header.update(id="other/p1")),
    "someone who is not at the table": changed("header", lambda h: h["keys"].append(["p99", 1, "a" * 64])),
    "Version 2 is missing": lambda lines: resealed(lines[:2] + lines[3:-1]),
    "It ends at version": lambda lines: resealed(lines[:-2]),
    "Version 1: .* cannot be read": changed("opened", lambda event: event.update(type="stolen")),
    "no code": changed("opened", lambda event: event.update(code="../x")),
    "name of a player is too long": changed("joined", lambda event: event.update(name="Ann" * 30)),
    "do not follow": changed("staked", lambda event: event["entries"][0].update(player="p99")),
    "do not balance": changed("transferred", lambda event: event["entries"][0].update(amount=7)),
    "Game 1: .* has entries": changed("paid_out", to_the_other),
    "Game 1: .* not the one that the commitment": changed("game_ended", lambda e: e.update(seed="ab" * 32)),
    "Game 1: .* the seed gives": changed("rolled", other_dice),
}


@pytest.mark.django_db
@pytest.mark.parametrize("says", SPOILS)
def test_a_bad_file_is_refused_with_its_cause_and_nothing_is_stored(club, tmp_path, says):
    (tmp_path / "file").write_bytes(SPOILS[says](lines_of(club.file)))
    before = stored()
    with pytest.raises(CannotProceed, match=says):
        imported(tmp_path / "file")
    assert stored() == before


def test_a_running_server_forgets_the_copy_that_an_older_file_replaces(start_server, tmp_path):
    server = start_server()
    ann, ben = open_table(server, "Ann", "Ben")
    succeeds(server.run("table", "export", ann.code, file := tmp_path / "older.shutbox-table"))
    ann.do("correct", debit=ben.player, credit=ann.player, amount=100, note="Crisps")
    assert call(server, f"/tables/{ann.code}/settlement").json["payments"]
    succeeds(server.run("table", "delete", ann.code, "--now"))
    succeeds(server.run("table", "import", file))
    assert call(server, f"/tables/{ann.code}/settlement").json["payments"] == []
