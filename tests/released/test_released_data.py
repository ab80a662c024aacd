"""What each format version stored must open for ever. Never regenerate these files: add a folder."""

import gzip
import json
from pathlib import Path

import pytest

from tests.released.answers import assert_says_the_same
from tests.support.client import Client, call, play
from tests.support.server import Server, run_shutbox

VERSIONS = sorted(path.parent for path in Path(__file__).parent.glob("*/table.json"))

by_version = pytest.mark.parametrize("version", VERSIONS, ids=lambda folder: folder.name)


def assert_whole_and_playable(server, version, *, restored):
    then = json.loads((version / "table.json").read_text(encoding="utf-8"))
    code = then["state"]["code"]
    players = [Client(server, code, player, token) for player, token in then["tokens"].items()]
    assert_says_the_same("version", then["version"], players[0].version, restored=restored)
    assert_says_the_same("state", then["state"], players[0].state, restored=restored)
    record = json.loads((version / "game.json").read_bytes())
    del record["players"]  # A record gives today's names, and some changed after it was saved.
    assert_says_the_same(
        "records", [record], [call(server, f"/tables/{code}/games/1").json], restored=restored
    )
    assert play(players)["game"]["winners"]
    assert server.run("audit").returncode == 0


@by_version
def test_a_released_database_opens_and_its_game_goes_on(version, tmp_path):
    server = Server(tmp_path)
    server.data_dir.mkdir()
    (server.data_dir / "shutbox.sqlite3").write_bytes(
        gzip.decompress((version / "shutbox.sqlite3.gz").read_bytes())
    )
    with server:
        assert_whole_and_playable(server, version, restored=False)


@by_version
def test_a_released_backup_restores_and_its_game_goes_on(version, tmp_path, store_env):
    server = Server(tmp_path, store_env())
    assert server.run("restore", version / "backup.shutbox").returncode == 0
    with server:
        assert_whole_and_playable(server, version, restored=True)


@by_version
def test_a_released_record_verifies(version):
    assert run_shutbox("verify", version / "game.json").returncode == 0
