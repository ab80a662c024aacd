"""Many polls, slow readers and a slow server, against the real server."""

import http.client
import json
import signal
import time
from contextlib import ExitStack, closing

import psutil
import pytest

from games.realtime.clients.consumer import HELLO_SECONDS
from tests.support.client import call, fetch, open_socket, open_table
from tests.support.processes import PATIENCE

POLLS = 60


def waiting_poll(server, stack, code, after):
    connection = stack.enter_context(
        closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE))
    )
    connection.request("GET", f"/api/v1/tables/{code}/updates?after={after}")
    return connection


def watchers(client, count):
    client.until(lambda frame: frame["type"] == "presence" and frame["watchers"] == count)


def test_waiting_polls_hold_no_threads_and_all_get_the_next_update(server):
    [ann] = open_table(server, "Ann")
    threads = psutil.Process(server.process.pid).num_threads
    before, version = threads(), ann.version
    with ExitStack() as stack:
        polls = [waiting_poll(server, stack, ann.code, version) for _ in range(POLLS)]
        ann.until(lambda frame: frame["type"] == "presence" and frame["watchers"])
        assert threads() < before + 5
        ann.do("rename", name="Anna")
        for poll in polls:
            frames = json.load(poll.getresponse())["frames"]
            if frames[0]["type"] == "presence":  # The others' arrival was news too.
                frames = call(server, f"/tables/{ann.code}/updates?after={version}").json["frames"]
            assert [frame["version"] for frame in frames if frame["type"] == "update"] == [version + 1]


def test_a_watcher_is_counted_once_between_polls_and_not_after_hanging_up(server):
    [ann] = open_table(server, "Ann")
    path = f"/tables/{ann.code}/updates?after="
    assert call(server, f"{path}{ann.version}").json["frames"][-1]["watchers"] == 1
    for name in ("Anna", "Annie", "Nan"):
        ann.do("rename", name=name)
        assert call(server, f"{path}{ann.version - 1}").json["frames"][-1]["watchers"] == 1
    with ExitStack() as stack:
        waiting_poll(server, stack, ann.code, ann.version)
    watchers(ann, 0)


def test_a_poll_by_a_code_that_has_changed_is_refused(server):
    [ann] = open_table(server, "Ann")
    path = f"/tables/{ann.code}/updates"
    version = call(server, path).json["frames"][0]["version"]
    ann.do("change_code")
    assert call(server, f"{path}?after={version}").code == "unknown_table"


@pytest.mark.parametrize("query", ["after=x", "after=", "patches=perhaps"])
def test_a_malformed_poll_is_told_what_is_wrong(server, query):
    answer = call(server, f"/tables/ZZZZZZ/updates?{query}")
    assert (answer.status, answer.code) == (400, "invalid")
    assert query.partition("=")[0] in answer.json["message"]


def test_a_long_answer_to_a_poll_is_compressed_unless_another_site_asked(server):
    [ann] = open_table(server, "Ann", computers=["easy"] * 15)
    path, gzip = f"/api/v1/tables/{ann.code}/updates", {"Accept-Encoding": "gzip"}
    assert fetch(server, path, headers=gzip).headers["Content-Encoding"] == "gzip"
    assert fetch(server, path, headers=gzip | {"Sec-Fetch-Site": "cross-site"}).json["frames"]


def test_a_hello_that_the_server_was_too_slow_to_read_still_counts(start_server):
    server = start_server()
    [ann] = open_table(server, "Ann")
    with ExitStack() as stack:
        sockets = [
            stack.enter_context(open_socket(f"{server.ws_url}/ws/v1/tables/{ann.code}")) for _ in range(20)
        ]
        server.process.send_signal(signal.SIGSTOP)
        try:
            for socket in sockets:
                socket.send(json.dumps({"type": "hello"}))
            time.sleep(HELLO_SECONDS + 0.5)
        finally:
            server.process.send_signal(signal.SIGCONT)
        assert {json.loads(socket.recv(PATIENCE))["type"] for socket in sockets} == {"state"}
    assert "Traceback" not in server.log
