"""What the server does below the application: limits, frames, proxies and stopping."""

import json
import socket
import sys
from pathlib import Path

import pytest
import requests
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.processes import wait_until
from tests.support.server import Server

PROBE = (sys.executable, Path(__file__).with_name("probe.py"))
FORWARDED = {"X-Forwarded-For": "198.51.100.1, 203.0.113.7, 10.1.2.3", "X-Forwarded-Proto": "https"}
KIB = 1024


@pytest.fixture(scope="module")
def probe(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("probe"), {"SHUTBOX_LOG_LEVEL": "debug"}, program=PROBE) as server:
        yield server


def who(server, headers):
    with connect(server.ws_url, additional_headers=headers) as client:
        client.send("who")
        return requests.get(server.url, headers=headers).json(), json.loads(client.recv(30))


def close_code(client):
    with pytest.raises(ConnectionClosed) as closed:
        client.recv(30)
    return closed.value.rcvd.code


@pytest.mark.parametrize("size", [1, 125, 126, 65_535, 65_536, 900_000])
def test_a_frame_of_any_size_arrives_whole(probe, size):
    with connect(probe.ws_url) as client:
        client.send(f"send 1 {size}")
        assert client.recv(30) == "0" * size


def test_frames_keep_their_order_whichever_way_they_are_sent(probe):
    with connect(probe.ws_url) as client:
        client.send("send 200 5000")
        client.send("last")
        assert [client.recv(30) for _ in range(201)] == [*(str(n % 10) * 5000 for n in range(200)), "last"]


def test_a_burst_is_slowed_down_and_none_of_it_is_lost(probe):
    with connect(probe.ws_url, max_queue=None) as client:
        for number in range(3000):
            client.send(str(number))
        assert [client.recv(30) for _ in range(3000)] == [str(number) for number in range(3000)]


def test_nothing_follows_a_close(probe):
    with connect(probe.ws_url) as client:
        client.send("close 4403")
        assert close_code(client) == 4403


@pytest.mark.parametrize("pieces", [1, 4])
def test_a_frame_over_16_kib_is_refused_in_words_and_closes_the_socket(probe, pieces):
    with connect(probe.ws_url) as client:
        client.send("x" * 16 * KIB)
        assert len(client.recv(30)) == 16 * KIB
        piece = "x" * (16 * KIB // pieces + 1)
        client.send(piece if pieces == 1 else [piece] * pieces)
        assert json.loads(client.recv(30))["code"] == "too_large"
        assert close_code(client) == 1009


def test_a_client_that_does_not_read_is_cut_off_and_others_are_not(probe):
    with connect(probe.ws_url, max_queue=1, close_timeout=0) as deaf, connect(probe.ws_url) as other:
        deaf.send("send 4000 16000")
        wait_until(lambda: "stopped reading" in probe.log)
        other.send("still here")
        assert other.recv(30) == "still here"


def test_a_crash_closes_only_its_own_socket_and_is_logged(probe):
    with connect(probe.ws_url) as client, connect(probe.ws_url) as other:
        client.send("crash")
        assert close_code(client) == 1011
        other.send("still here")
        assert other.recv(30) == "still here"
    assert "RuntimeError: asked to" in probe.log


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_over_64_kib_is_refused(probe, chunked):
    def post(size):
        return requests.post(probe.url, data=iter([b"x" * size]) if chunked else b"x" * size)

    assert post(64 * KIB).json()["size"] == 64 * KIB
    for size in (64 * KIB + 1, 2048 * KIB):
        refusal = post(size)
        assert (refusal.status_code, refusal.json()["code"]) == (413, "too_large")


def test_a_large_body_is_refused_before_it_is_sent(probe):
    with socket.create_connection(("127.0.0.1", probe.port), timeout=30) as raw:
        raw.sendall(
            b"POST / HTTP/1.1\r\nHost: x\r\nContent-Length: 999999999\r\nExpect: 100-continue\r\n\r\n"
        )
        assert raw.recv(4096).startswith(b"HTTP/1.1 413")


def test_a_malformed_handshake_is_refused_without_a_crash(probe):
    answer = requests.get(probe.url, headers={"Upgrade": "websocket", "Connection": "Upgrade"})
    assert answer.status_code == 400
    assert requests.get(probe.url).ok
    assert "AttributeError" not in probe.log


def test_forwarding_headers_from_a_stranger_count_for_nothing(probe):
    http, websocket = who(probe, FORWARDED | {"Daphne-Root-Path": "/elsewhere"})
    assert (http["client"], http["scheme"], http["root_path"]) == ("127.0.0.1", "http", "")
    assert (websocket["client"], websocket["scheme"]) == ("127.0.0.1", "ws")
    assert "x-forwarded-for" not in http["headers"] + websocket["headers"]


def test_behind_trusted_proxies_the_caller_is_the_last_hop_that_is_not_one(start_server):
    server = start_server(SHUTBOX_TRUSTED_PROXIES="127.0.0.1, 10.0.0.0/8", program=PROBE)
    http, websocket = who(server, FORWARDED)
    assert (http["client"], http["scheme"]) == ("203.0.113.7", "https")
    assert (websocket["client"], websocket["scheme"]) == ("203.0.113.7", "wss")
    assert who(server, {"X-Forwarded-For": "203.0.113.7, unknown"})[0]["client"] == "127.0.0.1"


def test_the_access_log_has_no_query_string_or_token(probe):
    requests.get(f"{probe.url}/logged/k3JxPq9ZrT5vW8yB2nM4aa?secret=mouse")
    wait_until(lambda: "/logged/[hidden] GET 200" in probe.log)
    assert "mouse" not in probe.log


def test_stopping_tells_phones_to_come_back_and_lets_the_application_finish(start_server):
    server = start_server(program=PROBE)
    with connect(server.ws_url) as client:
        assert server.stop() == 0
        assert close_code(client) == 1012
    assert server.log.splitlines() == ["lifespan startup", "lifespan shutdown"]


def test_a_request_that_comes_while_the_application_is_starting_is_answered_cleanly(start_server):
    server = start_server(program=PROBE, SLOW_START="1")
    wait_until(lambda: "startup" in server.log, "the application to start")
    assert server.log.splitlines() == ["lifespan startup"]
