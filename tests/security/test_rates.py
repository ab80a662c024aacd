"""Each rate lets its burst through, then refuses in words. The counts are in memory, on either store."""

import http.client
import itertools
import json
import re
from collections import Counter
from contextlib import ExitStack, closing

import pytest
from websockets.exceptions import ConnectionClosed

from games import limits
from tests.security.scene import command, read
from tests.support.client import Client, call, fetch, open_socket, open_table
from tests.support.processes import ROOT, wait_until

_addresses = (f"192.0.2.{number}" for number in itertools.count(1))


def new_address():
    return {"X-Forwarded-For": next(_addresses)}


def refused_after(allowance, attempt):
    """Repeat `attempt` until it is rate limited, which must not be within the burst."""
    for number in range(allowance.burst * 10):
        answer = attempt(number)
        if answer.status == 429:
            assert number >= allowance.burst
            assert (answer.code, answer.headers["Retry-After"]) == ("rate_limited", "2")
            return
    pytest.fail("It was never refused.")


def burst_of(client, count, kind, **fields):
    """Send them all without waiting, and count the answers."""
    for _ in range(count):
        client.socket.send(json.dumps(command(kind, **fields)))
    return Counter(client.until(lambda frame: "id" in frame).get("code", "ack") for _ in range(count))


def test_the_hosting_page_states_every_allowance_as_it_is():
    rates = (ROOT / "docs/hosting.md").read_text().split("### Rates")[1].split("###")[0]
    units = {"": 1, "KB": limits.KB, "MB": limits.MB}
    rows = re.findall(r"\| ([\d,]+) ?([KM]B)? \|", rates)
    bursts = [each.burst for each in vars(limits).values() if isinstance(each, limits.Allowance)]
    assert sorted(int(figure.replace(",", "")) * units[unit] for figure, unit in rows) == sorted(bursts)


def test_one_players_flood_of_commands_holds_up_nobody_else(guarded):
    ann, ben = open_table(guarded, "Ann", "Ben")
    # Hints, because a socket takes them without waiting, so that a slow database cannot spread them out.
    answers = burst_of(ann, 280, "hint", step=0)
    assert answers.keys() == {"not_your_turn", "rate_limited"}
    assert answers["not_your_turn"] >= limits.COMMANDS.burst
    ben.do("sit_out")


def test_reactions_run_out(guarded):
    [ann] = open_table(guarded, "Ann")
    path = f"/tables/{ann.code}/reactions"
    refused_after(limits.REACTIONS, lambda _: call(guarded, path, {"reaction": "wow"}, token=ann.token))


def test_a_room_that_reacts_all_at_once_is_not_refused_and_not_sent_them_all(guarded):
    ann, *guests = open_table(guarded, "Ann", *(f"Guest {number}" for number in range(40)))
    for guest in guests:
        for _ in range(limits.REACTIONS.burst):
            guest.socket.send(json.dumps({"type": "react", "reaction": "wow"}))
    for guest in guests:
        guest.socket.send(json.dumps({"type": "ping"}))
        guest.until(lambda frame: frame["type"] == "pong")
    assert not [frame for guest in guests for frame in guest.frames if frame["type"] == "error"]
    ann.do("sit_out")
    shown = sum(frame["type"] == "reaction" for frame in ann.frames)
    assert limits.TABLE_REACTIONS.burst <= shown < len(guests) * limits.REACTIONS.burst


def test_a_socket_that_floods_is_told_so_and_closed(guarded):
    [ann] = open_table(guarded, "Ann")
    with pytest.raises(ConnectionClosed):
        any(
            ann.socket.send('{"type": "ping"}') or ann.read() is None
            for _ in range(limits.SOCKET_FRAMES.burst * 20)
        )
    with pytest.raises(ConnectionClosed) as closed:
        ann.until(lambda frame: False)  # What had arrived before a send found the socket closed.
    assert closed.value.rcvd.code == 4429
    assert sum(frame["type"] == "pong" for frame in ann.frames) >= limits.SOCKET_FRAMES.burst - 1
    assert ann.frames[-1]["code"] == "rate_limited"


def test_new_tables_run_out_for_one_subscriber_and_not_for_the_next(guarded):
    def opening(address):
        body = {"name": "Ann", "settings": {"hints": False, "chances": False}}
        return call(guarded, "/tables", body, headers={"X-Forwarded-For": address})

    refused_after(limits.NEW_TABLES, lambda number: opening(f"2001:db8:0:1::{number:x}"))
    assert opening("2001:db8:0:2::1").status == 201


def test_joins_run_out(guarded):
    [ann], here = open_table(guarded, "Ann"), new_address()
    path = f"/tables/{ann.code}/players"
    refused_after(limits.JOINS, lambda _: call(guarded, path, {"name": "Ann"}, headers=here))
    assert call(guarded, path, {"name": "Ben"}, headers=new_address()).status == 201


def test_an_address_has_only_so_many_files_on_their_way_and_is_told_so_in_its_language(guarded):
    [ann], here = open_table(guarded, "Ann"), new_address()
    path = f"/api/v1/tables/{ann.code}/results"
    with ExitStack() as stack:
        for _ in range(limits.UPLOADS.most):
            slow = stack.enter_context(closing(http.client.HTTPConnection("127.0.0.1", guarded.port)))
            slow.request("POST", path, headers=here | {"Content-Length": "9"})
        wait_until(lambda: fetch(guarded, path, b"", headers=here).status == 429)
        english, german = (
            fetch(guarded, path, b"", headers=here | {"Accept-Language": x}) for x in ("en", "de")
        )
        assert (english.code, german.code) == ("rate_limited", "rate_limited")
        assert german.json["message"] != english.json["message"]
    wait_until(lambda: fetch(guarded, path, b"", headers=here).status == 401)


def test_an_address_that_guesses_codes_learns_nothing_more_but_its_players_play_on(guarded):
    [ann], here = open_table(guarded, "Ann"), new_address()
    refused_after(limits.WRONG_CODES, lambda n: call(guarded, f"/tables/Z{n:05}", headers=here))
    assert limits.WRONG_CODES.burst + limits.WRONG_CODES.per_second * limits.DAY <= 2000

    def socket_status(code):
        with open_socket(f"{guarded.ws_url}/ws/v1/tables/{code}", additional_headers=here) as socket:
            socket.send(json.dumps({"type": "hello"}))
            return 429 if read(socket).get("code") == "rate_limited" else 200

    for status in (
        lambda code: call(guarded, f"/tables/{code}", headers=here).status,
        lambda code: fetch(guarded, f"/t/{code}", headers=here).status,
        socket_status,
    ):
        assert (status("ZZZZZZ"), status(ann.code)) == (429, 429)
    Client(guarded, ann.code, ann.player, ann.token, additional_headers=here).do("start")
