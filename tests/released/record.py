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
from tests.support.client import call, fetch, open_table
from tests.support.processes import clean_environment, wait_until
from tests.support.server import Server


def first_releases_tables(server):
    tables = {"club": club.club(server), "solo": club.solo(server)}
    for way in hosts.WAYS:
        way(*tables.setdefault(way.__name__, open_table(server, "Ann", "Bob", "Cat")))
    return tables


def record(release, folder, scratch, play):
    env = {"PYTHONPATH": str(release), "SHUTBOX_HOST_AWAY": "1"}
    where = [sys.executable, "-c", "import games; print(games.__file__)"]
    found = subprocess.check_output(where, env=clean_environment(**env), cwd=scratch, text=True)
    assert Path(found).is_relative_to(release), f"That would run {found}"
    folder.mkdir()  # What a release wrote is never replaced.

    with Server(scratch, env) as server:
        tables = play(server)
        keys = keys_always_sent(frame for person in next(iter(tables.values())) for frame in person.frames)
        server.env["SHUTBOX_HOST_AWAY"] = "3600"
        server.restart()
        said = {
            "tables": {name: describe(server, people) for name, people in tables.items()},
            "personal": answers.personal_records(server, club.ANNS_PHONE),
            "keys": keys,
        }
        for words in (["audit"], ["backup", folder / "backup.shutbox"]):
            server.run(*words, cwd=scratch).check_returncode()

    database = server.data_dir / "shutbox.sqlite3"
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    (folder / "shutbox.sqlite3.gz").write_bytes(gzip.compress(database.read_bytes()))
    (folder / "answers.json.gz").write_bytes(gzip.compress(json.dumps(said, indent=1).encode()))


def describe(server, people):
    code, tokens = people[0].code, {person.player: person.token for person in people}
    wait_until(lambda: "data-unreviewed" not in fetch(server, f"/t/{code}/book").text, "luck and choices")
    said = answers.about_table(server, code, tokens)
    if (league := call(server, f"/tables/{code}/league?season=1")).status == 200:
        said["league"] = league.json
    return {"code": code, "tokens": tokens, "said": said}


def keys_always_sent(frames):
    always = {}
    for frame in frames:
        for place, keys in answers.objects_in(frame, frame["type"]):
            always[place] = always.get(place, keys) & keys
    return {place: sorted(keys) for place, keys in sorted(always.items())}


def main(description, play):
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("release", type=Path, help="a checkout of the release")
    parser.add_argument("folder", type=Path, help="a new folder for the files")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        record(arguments.release.resolve(), arguments.folder.resolve(), scratch, play)


if __name__ == "__main__":
    main(__doc__, first_releases_tables)
