"""Shutbox as a user gets it: installed outside the checkout, with only the libraries that it declares."""

import json
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
import venv
from importlib import metadata
from pathlib import Path

import pytest
import requests
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from websockets.sync.client import connect

from tests.operations.evening import Evening
from tests.packaging.elsewhere import DECLARED, PINNED, PLATFORMS, PROJECT, that_apply
from tests.support.processes import ROOT, clean_environment, find_program, free_port
from tests.support.server import Server, run_shutbox

PACKAGES = ["shutbox", "games", "frontend"]


def run(*command, cwd=None):
    result = subprocess.run(
        command, cwd=cwd, env=clean_environment(), capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, result.stdout + result.stderr


def needed(requirements, extras=("",), seen=None):
    """The names of the distributions that `requirements` bring in."""
    seen = set() if seen is None else seen
    for wanted in map(Requirement, requirements or []):
        applies = not wanted.marker or any(wanted.marker.evaluate({"extra": extra}) for extra in extras)
        key = (canonicalize_name(wanted.name), frozenset(wanted.extras))
        if applies and key not in seen:
            seen.add(key)
            needed(metadata.requires(wanted.name), ("", *wanted.extras), seen)
    return {name for name, _ in seen}


def copy_of_source(folder):
    for name in PACKAGES:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    return folder


def from_sdist(source, dist):
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", dist, source)


def from_git(source, dist):
    git = [find_program("git"), "-c", "user.name=test", "-c", "user.email=test@pub.test", "-C", source]
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--no-verify", "-m", "Copy"]):
        run(*git, *words)
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir"]
    run(sys.executable, "-m", "pip", "wheel", *offline, "--wheel-dir", dist, f"git+{source.as_uri()}")


@pytest.fixture(scope="module", params=[from_sdist, from_git])
def home(request, tmp_path_factory):
    """A new environment. Its libraries are linked from this one, so that the test needs no network."""
    source, dist, home = map(tmp_path_factory.mktemp, ["source", "dist", "installed"])
    request.param(copy_of_source(source), dist)
    shutil.rmtree(source)
    venv.create(home, symlinks=True)
    for name in needed(PROJECT["dependencies"]):
        library = metadata.distribution(name)
        for top in {path.parts[0] for path in library.files} - {"..", "__pycache__"}:
            if not (link := site_packages(home) / top).exists():
                link.symlink_to(library.locate_file(top))
    pip = [sys.executable, "-m", "pip", "--python", home / "bin/python"]
    run(*pip, "install", "--no-index", *dist.glob("*.whl"), cwd=dist)
    return home


def site_packages(home):
    return Path(sysconfig.get_path("purelib", "venv", vars={"base": home}))


def files_in(folder):
    found = (path for name in PACKAGES for path in (folder / name).rglob("*") if path.is_file())
    return {path.relative_to(folder) for path in found if "__pycache__" not in path.parts}


def test_the_whole_site_is_served_and_the_package_is_not_written_to(home, tmp_path):
    installed = files_in(site_packages(home))
    types = Path("frontend/schemas.d.ts")  # The linter writes it, for itself.
    assert {path for path in files_in(ROOT) if not path.name.startswith(".")} - {types} <= installed

    with Server(tmp_path, program=[home / "bin/shutbox"]) as server:
        evening = Evening(server.url).play_game()
        for page in ("/", f"/t/{evening.code}", "/admin/login/"):
            answer = requests.get(server.url + page)
            files = set(re.findall(r'"(/static/[^"]+\.\w+)"', answer.text))
            assert (answer.status_code, bool(files)) == (200, True), page
            assert [file for file in files if not requests.get(server.url + file).ok] == []
        with connect(f"{server.ws_url}/ws/v1/tables/{evening.code}") as watcher:
            watcher.send(json.dumps({"type": "hello"}))
            assert json.loads(watcher.recv(30))["state"]["game"]["over"]
            assert server.stop(signal.SIGINT) == 0
        assert "Traceback" not in server.log
    assert files_in(site_packages(home)) == installed


def test_the_odds_need_no_data_folder(home, tmp_path):
    env = {"SHUTBOX_DATA_DIR": str(tmp_path / "data")}
    result = run_shutbox("odds", "--json", env=env, program=[home / "bin/shutbox"], cwd=tmp_path)
    assert 0 < json.loads(result.stdout)["shut_chance"] < 1
    assert list(tmp_path.iterdir()) == []


def test_postgresql_without_its_extra_says_what_to_install(home, tmp_path):
    env = {"DATABASE_URL": f"postgres://127.0.0.1:{free_port()}/box"}
    flags = ["--host", "127.0.0.1", "--port", free_port(), "--data-dir", tmp_path]
    result = run_shutbox(*flags, env=env, program=[home / "bin/shutbox"], cwd=tmp_path)
    assert (result.returncode, "[postgres]" in result.stderr) == (1, True)


def test_constraints_pin_every_library_that_is_used():
    pinned = re.findall(r"^([\w.-]+)==", (ROOT / "constraints.txt").read_text(), flags=re.MULTILINE)
    extras = [line for lines in PROJECT["optional-dependencies"].values() for line in lines]
    direct = {canonicalize_name(Requirement(line).name) for line in [*PROJECT["dependencies"], *extras]}
    assert direct <= set(map(canonicalize_name, pinned))


@pytest.mark.parametrize("platform", [None, *PLATFORMS])
def test_each_platform_has_one_pin_for_a_library_and_it_is_allowed(platform):
    pins = [(canonicalize_name(pin.name), *pin.specifier) for pin in that_apply(PINNED, platform)]
    assert len(dict(pins)) == len(pins)
    for wanted in that_apply(DECLARED, platform):
        assert dict(pins)[canonicalize_name(wanted.name)].version in wanted.specifier
