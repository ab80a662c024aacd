"""docker-compose.yml as Compose reads it, and its topology as plain processes behind the real Caddyfile."""

import json
import re
import shutil
import socket
import ssl
import subprocess

import pytest
import requests
import yaml
from websockets.sync.client import connect

from tests.operations.evening import Evening
from tests.support.processes import ROOT, Program, clean_environment, find_program, free_port, wait_until
from tests.support.server import SHARED_SECRET

SETTINGS = {
    "POSTGRES_PASSWORD": "p@ss/word",
    "SHUTBOX_PUBLIC_URL": "https://pub.test",
    "SHUTBOX_SECRET_KEY": SHARED_SECRET,
}


def compose_config(folder, settings):
    """In a folder of its own, so that a developer's .env does not count."""
    program = find_program("docker-compose", "docker")
    command = [program] if program.endswith("compose") else [program, "compose"]
    shutil.copy(ROOT / "docker-compose.yml", folder)
    env = clean_environment(**dict.fromkeys(SETTINGS, "") | settings)
    return subprocess.run(
        [*command, "config"], cwd=folder, env=env, capture_output=True, text=True, check=False
    )


@pytest.fixture
def services(tmp_path):
    result = compose_config(tmp_path, SETTINGS)
    assert result.returncode == 0, result.stderr
    return yaml.safe_load(result.stdout)["services"]


def test_every_service_has_a_health_check_and_only_the_proxy_is_published(services):
    assert set(services) == {"web1", "web2", "postgres", "redis", "caddy"}
    assert all(service["healthcheck"]["test"] for service in services.values())
    assert [name for name, service in services.items() if "ports" in service] == ["caddy"]


@pytest.mark.parametrize("missing", SETTINGS)
def test_no_secret_or_address_has_a_default(tmp_path, missing):
    result = compose_config(tmp_path, SETTINGS | {missing: ""})
    assert result.returncode != 0
    assert f"Set {missing} in .env" in result.stderr


def test_every_documented_setting_in_the_env_file_reaches_both_servers(tmp_path):
    manual = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    names = set(re.findall(r"^\| `([A-Z_]+)` \|", manual, re.MULTILINE)) - {"SHUTBOX_DATA_DIR", "PORT"}
    assert {"SHUTBOX_HOST_PASSWORD", "SHUTBOX_CONTACT", "SHUTBOX_BACKUP_DIR"} < names
    given = {name: f"/given/{name}" for name in names - set(SETTINGS)}
    (tmp_path / ".env").write_text("".join(f"{name}={value}\n" for name, value in given.items()))
    services = yaml.safe_load(compose_config(tmp_path, SETTINGS).stdout)["services"]
    for web in (services["web1"], services["web2"]):
        assert given.items() < web["environment"].items()
        assert str(web["volumes"]).count(given["SHUTBOX_BACKUP_DIR"]) == 2  # The host's folder, as itself.


class Caddy(Program):
    """On loopback, with a certificate from its own authority, which it is told not to install anywhere."""

    def __init__(self, folder):
        super().__init__(folder)
        self.url = f"https://localhost:{self.port}"
        self.authority = self.folder / "caddy/pki/authorities/local/root.crt"
        self.upstreams = []

    def command(self):
        options = ["admin off", "local_certs", "skip_install_trust", "auto_https disable_redirects"]
        options += [
            "default_bind 127.0.0.1",
            f"http_port {free_port()}",
            f"storage file_system {self.folder}/caddy",
        ]
        lines = ["{", *options, "}", f'import "{ROOT}/deploy/Caddyfile"']
        (self.folder / "Caddyfile").write_text("\n".join(lines))
        return [find_program("caddy"), "run", "--config", "Caddyfile"]

    def popen_options(self):
        homes = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(self.folder))
        upstreams = " ".join(f"127.0.0.1:{server.port}" for server in self.upstreams)
        return {"env": clean_environment(SHUTBOX_PUBLIC_URL=self.url, SHUTBOX_UPSTREAMS=upstreams, **homes)}

    def session(self):
        session = requests.Session()
        session.trust_env, session.verify = False, str(self.authority)
        return session

    def answers(self):
        try:
            return self.session().get(self.url + "/healthz", timeout=10).ok
        except OSError:
            return False


def test_two_servers_behind_caddy_play_over_https_and_outlive_either(
    services, start_server, shared_postgres, shared_redis, tmp_path
):
    caddy = Caddy(tmp_path / "proxy")
    env = services["web1"]["environment"] | {
        "DATABASE_URL": shared_postgres.create_database(),
        "REDIS_URL": shared_redis.url,
        "SHUTBOX_PUBLIC_URL": caddy.url,
        "SHUTBOX_TRUSTED_PROXIES": "127.0.0.1",
        "SHUTBOX_LOG_LEVEL": "debug",
    }
    starting = [start_server(env, wait=False, data_dir=tmp_path / "web") for _ in range(2)]
    first, second = caddy.upstreams = [server.wait_until_ready() for server in starting]

    with caddy:
        session = caddy.session()
        home = session.get(caddy.url, allow_redirects=False)
        assert (home.status_code, "Strict-Transport-Security" in home.headers) == (200, True)
        assert "preload" not in home.headers["Strict-Transport-Security"]
        assert session.get(caddy.url + "/metrics").status_code == 404

        evening = Evening(caddy.url, session)
        with connect(
            f"wss://localhost:{caddy.port}/ws/v1/tables/{evening.code}",
            sock=socket.create_connection(("127.0.0.1", caddy.port)),
            ssl=ssl.create_default_context(cafile=caddy.authority),
            origin=caddy.url,
            max_queue=None,
        ) as watcher:
            watcher.send(json.dumps({"type": "hello"}))
            watcher.recv(30)
            evening.play_game()
            last = evening.get().json()["version"]
            while json.loads(watcher.recv(30)).get("version") != last:
                pass
        wait_until(lambda: evening.get() and all("/api/v1/tables" in each.log for each in (first, second)))

        evening.start()
        first.kill()
        evening.finish_game()
        first.start()
        second.stop()
        assert evening.play_game().get().json()["state"]["game"]["number"] == 3
    assert first.run("audit").returncode == 0
