"""Real nginx: the block in docs/hosting.md as it stands, and the shorter ones that people write."""

import asyncio
import json
import re
import shutil
import socket
import ssl
import subprocess
import sys
from pathlib import Path

import pytest
import requests
from websockets.asyncio.client import connect as connect_async
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from tests.faults.verdict import query
from tests.operations.evening import Evening
from tests.support.client import call
from tests.support.processes import ROOT, Program, find_program, free_port
from tests.support.server import Server

CARELESS = {
    "bare": "",
    "no port": "proxy_set_header Host $host;",
    "websockets only": "proxy_http_version 1.1; proxy_set_header Connection upgrade;",
}


def documented(language, number=0):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.DOTALL)[number]


class Nginx(Program):
    def __init__(self, folder, port, block, limits="events {}"):
        super().__init__(folder, port)
        self.block, self.limits = block, limits

    def command(self):
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {self.folder}/{kind};" for kind in kinds)
        (self.folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid nginx.pid; error_log stderr; {self.limits}"
            f"http {{ access_log off; {scratch} {self.block} }}"
        )
        return [
            find_program("nginx", also_in=["/usr/sbin"]),
            "-p",
            self.folder,
            "-c",
            "nginx.conf",
            "-e",
            "stderr",
        ]

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificate")
    words = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=localhost"
    words += " -addext subjectAltName=DNS:localhost -keyout privkey.pem -out fullchain.pem"
    subprocess.run([find_program("openssl"), *words.split()], cwd=folder, check=True, capture_output=True)
    return folder / "fullchain.pem"


@pytest.fixture(scope="module", params=["", "127.0.0.1"], ids=["proxy not named", "proxy named"])
def public(request, tmp_path_factory):
    port = free_port()
    env = {"SHUTBOX_PUBLIC_URL": f"https://localhost:{port}", "SHUTBOX_TRUSTED_PROXIES": request.param}
    with Server(tmp_path_factory.mktemp("public"), env) as server:
        server.public_port, server.public_url = port, env["SHUTBOX_PUBLIC_URL"]
        yield server


def https_block(server, certificate, headers=None):
    block = documented("nginx")
    if headers is not None:
        block = re.sub(r"proxy_(http_version|set_header).*", "", block).replace(":8000;", f":8000; {headers}")
    return (
        block.replace("127.0.0.1:8000", f"127.0.0.1:{server.port}")
        .replace("listen 443", f"listen 127.0.0.1:{server.public_port}")
        .replace("/etc/letsencrypt/live/shutbox.example.org", str(certificate.parent))
    )


def phone_at(url, certificate=None):
    phone = requests.Session()
    phone.trust_env, phone.verify, phone.max_redirects = False, str(certificate), 3
    phone.headers.update({"Origin": url, "Referer": f"{url}/"})
    return phone


def test_a_game_is_played_through_the_documented_block(public, certificate, tmp_path):
    url = public.public_url
    with Nginx(tmp_path, public.public_port, https_block(public, certificate)):
        phone = phone_at(url, certificate)
        assert "Strict-Transport-Security" in phone.get(url).headers
        assert phone.get(f"{url}/metrics").status_code == 404
        evening = Evening(url, phone).play_game()
        with connect(
            f"wss://localhost:{public.public_port}/ws/v1/tables/{evening.code}",
            sock=socket.create_connection(("127.0.0.1", public.public_port)),
            ssl=ssl.create_default_context(cafile=certificate),
            origin=url,
            additional_headers={"Cookie": f"shutbox_phone={phone.cookies['shutbox_phone']}"},
        ) as seat:
            seat.send(json.dumps({"type": "hello"}))
            assert json.loads(seat.recv(30))["you"] == list(evening.tokens)
        results = f"{url}/api/v1/tables/{evening.code}/results"
        assert phone.post(results, b" " * 2**21).status_code != 413
        assert phone.post(results, b" " * (2**21 + 1)).json()["code"] == "too_large"


async def phones_that_fit(url, most):
    """How many sockets get their table's state, all open at once."""
    phones = []
    try:
        while len(phones) < most:
            phone = await connect_async(url, proxy=None, ping_interval=None, max_queue=None)
            await phone.send(json.dumps({"type": "hello"}))
            assert json.loads(await phone.recv())["type"] == "state"
            phones.append(phone)
    except (WebSocketException, OSError, EOFError):
        pass
    for phone in phones:
        phone.transport.abort()
    return len(phones)


def test_a_full_room_fits_with_the_documented_limits_and_not_with_debians(server, tmp_path):
    code, port = call(server, "/tables", {"name": "Ann"}).json["code"], free_port()
    block = re.sub(r"ssl_certificate.*", "", documented("nginx")).replace(":8000", f":{server.port}")
    block = block.replace("listen 443 ssl", f"listen 127.0.0.1:{port}")
    fitted = []
    for limits in ("events { worker_connections 768; }", documented("nginx", 1)):
        with Nginx(tmp_path, port, block, limits):
            fitted.append(asyncio.run(phones_that_fit(f"ws://127.0.0.1:{port}/ws/v1/tables/{code}", 500)))
    assert fitted[0] < fitted[1] == 500


@pytest.mark.parametrize("headers", CARELESS.values(), ids=CARELESS)
def test_with_a_public_url_a_careless_block_works(public, certificate, tmp_path, headers):
    with Nginx(tmp_path, public.public_port, https_block(public, certificate, headers)):
        phone = phone_at(public.public_url, certificate)
        assert phone.get(public.public_url).status_code == 200
        evening = Evening(public.public_url, phone)
        assert evening.get().json()["you"] == list(evening.tokens)


def test_without_one_it_is_refused_by_name_before_anything_is_stored(start_server, tmp_path):
    server = start_server(data_dir=tmp_path / "data")
    for headers in CARELESS.values():
        port = free_port()
        passed = f"proxy_pass http://127.0.0.1:{server.port}; {headers}"
        with Nginx(tmp_path, port, f"server {{ listen 127.0.0.1:{port}; location / {{ {passed} }} }}"):
            url = f"http://127.0.0.1:{port}"
            refusal = phone_at(url).post(f"{url}/api/v1/tables", json={"name": "Ann"})
            form = phone_at(url).post(f"{url}/admin/login/")
        assert (refusal.status_code, form.status_code) == (400, 403)
        assert "Host header" in refusal.json()["message"] == form.text
    assert server.log.count("Host header") == 1
    assert query(server, "SELECT id FROM games_table") == []


@pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")
def test_systemd_accepts_the_documented_unit(tmp_path):
    installed = shutil.which("shutbox", path=Path(sys.executable).parent)
    unit = tmp_path / "shutbox.service"
    unit.write_text(documented("systemd").replace("/opt/shutbox/bin/shutbox", installed))
    verify = [find_program("systemd-analyze"), "verify", unit]
    result = subprocess.run(verify, capture_output=True, text=True, check=False)
    assert (result.returncode, "shutbox.service" in result.stderr) == (0, False), result.stderr
