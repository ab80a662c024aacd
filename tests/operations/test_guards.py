"""The limits hold, in the same words, under `shutbox serve` and under stock Daphne."""

import json
import sys

import pytest
import requests
from websockets.exceptions import ConnectionClosed

from tests.support.client import call, open_socket, open_table, play
from tests.support.processes import ROOT, clean_environment
from tests.support.server import Server, run_shutbox

KIB = 1024
BEHIND_A_PROXY = {"SHUTBOX_TRUSTED_PROXIES": "127.0.0.1"}


class StockDaphne(Server):
    def command(self):
        address = ["--bind", "127.0.0.1", "--port", str(self.port)]
        return [sys.executable, "-m", "daphne", *address, "shutbox.asgi:application"]

    def popen_options(self):
        return {"env": clean_environment(SHUTBOX_DATA_DIR=str(self.data_dir), **self.env)}


@pytest.fixture(scope="module", params=[Server, StockDaphne])
def either(request, tmp_path_factory):
    server = request.param(tmp_path_factory.mktemp("guarded"), BEHIND_A_PROXY)
    if request.param is StockDaphne:
        env = {"SHUTBOX_DATA_DIR": str(server.data_dir)}
        assert run_shutbox("migrate", env=env, program=(sys.executable, ROOT / "manage.py")).returncode == 0
    with server:
        yield server
    assert "Traceback" not in server.log


def test_a_game_is_played(either):
    ann, ben = open_table(either, "Ann", "Ben")
    ann.do("start")
    assert play([ann, ben])["game"]["winners"]


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(
    ("method", "path", "kib"),
    [
        ("POST", "/api/v1/tables", 64),
        ("POST", "/admin/login/", 64),
        ("POST", "/api/v1/tables/ABCDEF/commands?next=/results", 64),
        ("PUT", "/api/v1/tables/ABCDEF/results", 64),
        ("POST", "/api/v1/tables/ABCDEF/results?dry_run=true", 2048),
    ],
)
def test_a_body_may_reach_its_routes_limit_and_not_pass_it(either, method, path, kib, chunked):
    def sent(size):
        body = b" " * size
        return requests.request(method, either.url + path, data=iter([body]) if chunked else body)

    assert sent(kib * KIB).status_code in (400, 401, 403, 404, 405)
    refusal = sent(kib * KIB + 1)
    message = f"A request's body may be at most {kib:,} KiB."
    assert refusal.status_code == 413
    assert refusal.json() == {"type": "error", "code": "too_large", "message": message}


@pytest.mark.parametrize("frame", ["x" * (16 * KIB + 1), "é" * (8 * KIB + 1), b"x" * 500 * KIB], ids=len)
def test_a_frame_past_the_limit_is_refused_in_words_and_the_socket_closed(either, frame):
    code = call(either, "/tables", {"name": "Ann"}).json["code"]
    with open_socket(f"{either.ws_url}/ws/v1/tables/{code}") as socket:
        socket.send(json.dumps({"type": "hello"}).ljust(16 * KIB))
        assert json.loads(socket.recv(30))["type"] == "state"
        socket.send(frame)
        while (refusal := json.loads(socket.recv(30)))["type"] != "error":
            pass
        with pytest.raises(ConnectionClosed) as closed:
            socket.recv(30)
    assert (refusal["code"], refusal["message"]) == ("too_large", "A frame may be at most 16 KiB.")
    assert closed.value.rcvd.code == (4413 if isinstance(either, StockDaphne) else 1009)


@pytest.mark.parametrize("german", [{"Accept-Language": "de"}, {"Cookie": "django_language=de"}])
def test_what_is_too_large_is_refused_in_the_senders_language(either, german):
    code = call(either, "/tables", {"name": "Ann"}).json["code"]
    refusal = call(either, f"/tables/{code}/results", b" " * (2048 * KIB + 1), headers=german).json
    assert refusal["message"] == "Der Inhalt einer Anfrage darf höchstens 2.048 KiB groß sein."
    with open_socket(f"{either.ws_url}/ws/v1/tables/{code}", additional_headers=german) as socket:
        socket.send("x" * (16 * KIB + 1))
        assert json.loads(socket.recv(30))["message"] == "Ein Frame darf höchstens 16 KiB groß sein."


def test_a_trusted_proxy_is_believed_and_no_client_chooses_the_prefix_of_links(either):
    headers = {"Origin": either.url, "X-Forwarded-Proto": "https"}
    assert "Secure" in call(either, "/tables", {"name": "Ann"}, headers=headers).headers["Set-Cookie"]
    assert "/elsewhere" not in requests.get(either.url, headers={"Daphne-Root-Path": "/elsewhere"}).text
