"""Has a release write a club's data, and keeps it with what that release said of it.

git worktree add ../release beb927f
.venv/bin/python -m tests.released.record ../release tests/released/1-club
"""

import argparse
import gzip
import json
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.released import answers, club, hosts
from tests.support.client import fetch, open_table
from tests.support.processes import clean_environment, wait_until
from tests.support.server import Server


def record(release, folder, scratch):
    env = {"PYTHONPATH": str(release), "SHUTBOX_HOST_AWAY": "1"}
    where = [sys.executable, "-c", "import games; print(games.__file__)"]
    found = subprocess.check_output(where, env=clean_environment(**env), cwd=scratch, text=True)
    assert Path(found).is_relative_to(release), f"That would run {found}"
    folder.mkdir()  # What a release wrote is never replaced.

    with Server(scratch, env) as server:
        tables = {"club": club.club(server), "solo": club.solo(server)}
        keys = keys_always_sent(frame for person in tables["club"] for frame in person.frames)
        for way in hosts.WAYS:
            way(*tables.setdefault(way.__name__, open_table(server, "Ann", "Bob", "Cat")))
        server.env["SHUTBOX_HOST_AWAY"] = "3600"
        server.restart()
        said = {
            "tables": {name: describe(server, people) for name, people in tables.items()},
            "personal": answers.personal_records(server, club.ANNS_PHONE),
            "keys": keys,
        }
        for words in (["audit"], ["backup", folder / "backup.shutbox"]):
            server.run(*words).check_returncode()

    database = server.data_dir / "shutbox.sqlite3"
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    (folder / "shutbox.sqlite3.gz").write_bytes(gzip.compress(database.read_bytes()))
    (folder / "answers.json.gz").write_bytes(gzip.compress(json.dumps(said, indent=1).encode()))


def describe(server, people):
    code, tokens = people[0].code, {person.player: person.token for person in people}
    wait_until(lambda: "data-unreviewed" not in fetch(server, f"/t/{code}/book").text, "luck and choices")
    return {"code": code, "tokens": tokens, "said": answers.about_table(server, code, tokens)}


def keys_always_sent(frames):
    always = {}
    for frame in frames:
        for place, keys in answers.objects_in(frame, frame["type"]):
            always[place] = always.get(place, keys) & keys
    return {place: sorted(keys) for place, keys in sorted(always.items())}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("release", type=Path, help="a checkout of the release")
    parser.add_argument("folder", type=Path, help="a new folder for the files")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        record(arguments.release.resolve(), arguments.folder.resolve(), scratch)
