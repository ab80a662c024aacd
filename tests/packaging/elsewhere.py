"""Checks of other people's installs. They fetch from the package index, so `make test` leaves them out.

wheels   Windows and macOS need no compiler for the pinned versions.
lowest   The lowest versions that pyproject.toml allows serve a game.
"""

import argparse
import itertools
import subprocess
import sys
import tempfile
import tomllib
import venv
from pathlib import Path

from packaging.requirements import Requirement

from tests.faults.outages import hung
from tests.support.client import call, fetch, open_table, play
from tests.support.processes import ROOT
from tests.support.server import Server, shared_env
from tests.support.stores import Postgres, Redis

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
DECLARED, POSTGRES = PROJECT["dependencies"], PROJECT["optional-dependencies"]["postgres"]
PINNED = [line for line in (ROOT / "constraints.txt").read_text().splitlines() if not line.startswith("#")]
PYTHONS = ["3.11", "3.12", "3.13", "3.14"]
PLATFORMS = {
    "win_amd64": {"sys_platform": "win32", "platform_machine": "AMD64"},
    "win_arm64": {"sys_platform": "win32", "platform_machine": "ARM64"},
    "macosx_13_0_x86_64": {"sys_platform": "darwin", "platform_machine": "x86_64"},
    "macosx_13_0_arm64": {"sys_platform": "darwin", "platform_machine": "arm64"},
}
NO_POSTGRES_DRIVER = {"win_arm64"}


def that_apply(lines, platform=None):
    """Whatever its --platform, pip would read markers as this machine's."""
    for wanted in map(Requirement, lines):
        if not wanted.marker or wanted.marker.evaluate(PLATFORMS.get(platform)):
            wanted.marker = None
            yield wanted


def pip(*words, python=sys.executable):
    subprocess.run([python, "-m", "pip", "--quiet", *map(str, words)], check=True)


def wheels(folder):
    for platform, python in itertools.product(PLATFORMS, PYTHONS):
        declared = list(that_apply(DECLARED + ([] if platform in NO_POSTGRES_DRIVER else POSTGRES), platform))
        pins = folder / "pins.txt"
        pins.write_text("\n".join(map(str, that_apply(PINNED, platform))))
        target = ["--platform", platform, "--python-version", python, "--only-binary=:all:"]
        pip("download", *target, "--dest", folder, "--constraint", pins, *declared)
        print(f"{platform}, Python {python}: wheels only.", flush=True)


def lowest(folder):
    floors = [
        f"{wanted.name}[{','.join(wanted.extras)}]=={bound.version}"
        for wanted in that_apply(DECLARED + POSTGRES)
        for bound in wanted.specifier
        if bound.operator == ">="
    ]
    venv.create(folder / "venv", with_pip=True)
    pip("install", "--only-binary=:all:", *floors, ROOT, python=folder / "venv/bin/python")
    with Postgres() as postgres, Redis(folder) as redis:
        for store, env in {"SQLite": {}, "PostgreSQL": shared_env(postgres.url, redis)}.items():
            with Server(folder / store, env, program=[folder / "venv/bin/shutbox"]) as server:
                serve_a_game(server)
                with hung(postgres):
                    assert fetch(server, "/healthz").status == (503 if env else 200)
            assert "Traceback" not in server.log, server.log
            print(f"The lowest versions serve a game on {store}.", flush=True)


def serve_a_game(server):
    ann, ben = open_table(server, "Ann", "Ben", computers=["expert"], stakes={"round": 5})
    ann.do("start")
    assert play([ann, ben])["game"]["winners"]
    pages = ["/", f"/t/{ann.code}", f"/t/{ann.code}/book", "/static/css/base.css", "/admin/login/"]
    routes = ["/openapi.json", *(f"/tables/{ann.code}/{part}" for part in ("games/1/review", "ledger.csv"))]
    assert [page for page in pages if fetch(server, page).status != 200] == [], server.log
    assert [route for route in routes if call(server, route).status != 200] == [], server.log
    assert call(server, "/tables", b" " * 100_000).code == "too_large"
    ann.socket.send(" " * 100_000)
    assert ann.until(lambda frame: frame["type"] == "error")["code"] == "too_large"
    for command in (["audit"], ["backup", server.folder / "backup"]):
        assert server.run(*command).returncode == 0


if __name__ == "__main__":
    checks = {"wheels": wheels, "lowest": lowest}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("check", choices=checks)
    with tempfile.TemporaryDirectory() as scratch:
        checks[parser.parse_args().check](Path(scratch))
