"""Behind others' proxies: a tunnel that the server was not told of, Fly.io's recipe, and containers."""

import os
import tomllib
from types import SimpleNamespace

import pytest

from shutbox.online import containers
from tests.support.client import call, fetch
from tests.support.processes import ROOT
from tests.support.server import Server, run_shutbox

pytestmark = pytest.mark.slow


def test_a_tunnel_that_it_was_not_told_of_gets_https_links_and_the_log_names_the_settings(start_server):
    server = start_server()
    code = call(server, "/tables", {"name": "Ann"}).json["code"]
    assert 'data-site="http://pub.test"' in fetch(server, f"/t/{code}/tv", headers={"Host": "pub.test"}).text
    assert "SHUTBOX_PUBLIC_URL" not in server.log
    for page in (f"/t/{code}", f"/t/{code}/tv"):
        answer = fetch(server, page, headers={"Host": "pub.test", "X-Forwarded-Proto": "https"})
        assert 'data-site="https://pub.test"' in answer.text
    assert server.log.count("Set SHUTBOX_PUBLIC_URL") == 1


def test_a_tunnel_that_adds_no_header_is_noticed_at_the_first_post(start_server):
    server = start_server()
    call(server, "/tables", {"name": "Ann"}, headers={"Host": "pub.test", "Origin": "https://pub.test"})
    assert "Set SHUTBOX_PUBLIC_URL" in server.log


class OnAPlatform(Server):
    """It is given its port as a platform gives it."""

    def __init__(self, folder, env):
        super().__init__(folder, env)
        self.env["PORT"] = str(self.port)

    def command(self):
        return [*self.program, "serve", "--host", "127.0.0.1", "--data-dir", self.data_dir]


def test_flys_recipe_answers_its_probe_and_counts_guests_apart(tmp_path):
    recipe = tomllib.loads((ROOT / "deploy/fly.toml").read_text())
    assert recipe["mounts"]["destination"] == recipe["env"]["SHUTBOX_DATA_DIR"]
    assert f"PORT={recipe['http_service']['internal_port']}" in (ROOT / "Dockerfile").read_text()
    here = {"SHUTBOX_TRUSTED_PROXIES": "127.0.0.1", "SHUTBOX_RATE_LIMITS": "on", "FLY_APP_NAME": "pub"}
    env = recipe["env"] | here | {"SHUTBOX_PUBLIC_URL": "https://pub.test", "SHUTBOX_HOST_PASSWORD": "darts"}

    def wrong_password(guest):
        as_fly_sends = {"Host": "pub.test", "Fly-Client-IP": guest, "X-Forwarded-For": f"{guest}, 192.0.2.1"}
        return call(server, "/tables", {"name": "Eve", "password": "a guess"}, headers=as_fly_sends).status

    with OnAPlatform(tmp_path, env).migrated() as server:
        (check,) = recipe["http_service"]["checks"]
        assert fetch(server, check["path"], headers={"Host": "172.19.0.2:8000"}).status == 200
        assert 429 in [wrong_password("203.0.113.1") for _try in range(20)]
        assert wrong_password("203.0.113.2") == 401


def test_a_port_that_is_no_number_is_refused_by_name(tmp_path):
    result = run_shutbox("serve", "--host", "127.0.0.1", "--data-dir", tmp_path, env={"PORT": "eighty"})
    assert (result.returncode, "PORT cannot be used: 'eighty'" in result.stderr) == (1, True)


@pytest.mark.parametrize(
    ("sign", "mounted", "warned"),
    [("RENDER", "/", True), ("container", "/other", True), ("container", "/data", False), (None, "/", False)],
)
def test_a_container_with_no_volume_says_that_its_tables_will_be_lost(
    monkeypatch, caplog, sign, mounted, warned
):
    monkeypatch.setattr(os, "environ", {sign: "true"} if sign else {})
    monkeypatch.setattr(os.path, "ismount", lambda path: str(path) in ("/", mounted))
    database = SimpleNamespace(vendor="sqlite", settings_dict={"NAME": "/data/club/shutbox.sqlite3"})
    monkeypatch.setattr(containers, "connection", database)
    containers.warn_if_data_would_be_lost()
    assert ("will be LOST" in caplog.text) is warned
