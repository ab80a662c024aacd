"""Each stated limit lets through all that it promises, and then refuses in words."""

import asyncio
import json
import resource
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, ExitStack
from types import SimpleNamespace

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from games import limits
from games.engine.errors import TableFull
from games.engine.table import seating
from games.engine.table.events import Joined
from games.engine.table.state import Table
from tests.security.scene import command, exchange, read
from tests.support.client import Client, call, fetch, join, open_socket, open_table


@pytest.fixture(scope="module", autouse=True)
def mute(guarded):
    """Opened first and looked at last, so that its ten seconds pass during the other tests."""
    with open_socket(f"{guarded.ws_url}/ws/v1/tables/ZZZZZZ") as socket:
        yield socket


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        list(iter(lambda: read(socket), None))
    return closed.value.rcvd.code


def test_forty_phones_behind_one_address_join_and_then_all_reconnect_at_once(guarded):
    [host], pub = open_table(guarded, "Landlord"), {"X-Forwarded-For": "198.51.100.1"}

    def arrive(number):
        assert fetch(guarded, "/t/ZZZZZZ", headers=pub).status == 404  # Everyone mistypes once.
        assert fetch(guarded, f"/t/{host.code}", headers=pub).status == 200
        place = call(guarded, f"/tables/{host.code}/players", {"name": f"Guest {number}"}, headers=pub)
        return Client(guarded, **place.json, additional_headers=pub)

    with ThreadPoolExecutor(40) as everyone:
        phones = list(everyone.map(arrive, range(40)))
        for _ in range(3):
            list(everyone.map(Client.close, phones))
            list(everyone.map(lambda phone: phone.connect(guarded, additional_headers=pub), phones))
        list(everyone.map(lambda phone: phone.do("salt", value="5a" * 8), phones))
        list(everyone.map(Client.close, phones))
    assert len({tuple(phone.you) for phone in phones}) == 40
    assert all(len(phone.state["players"]) == 41 for phone in phones)


def entry(**fields):
    return command("correct", **{"debit": "p1", "credit": "p2", "amount": 1, "note": "Nuts"} | fields)


def setting(**settings):
    return command("configure", settings=settings)


def nested(levels):
    return command("lock", on=False, extra=json.loads("[" * (levels - 1) + "]" * (levels - 1)))


@pytest.mark.parametrize(
    ("most", "body"),
    [
        pytest.param(32, lambda n: command("rename", name="é" * n), id="name"),
        pytest.param(12, lambda n: setting(stakes={"unit": "u" * n}), id="unit"),
        pytest.param(200, lambda n: entry(note="n" * n), id="note"),
        pytest.param(10_000, lambda n: setting(format={"rounds": n}), id="rounds"),
        pytest.param(10**6, lambda n: setting(stakes={"round": n}), id="round stake"),
        pytest.param(10**6, lambda n: setting(stakes={"game": n}), id="game stake"),
        pytest.param(10**12, lambda n: entry(amount=n), id="correction"),
        pytest.param(7, lambda n: setting(clock_s=7 * limits.DAY + n - 7), id="longest clock, to the second"),
        pytest.param(-5, lambda n: setting(clock_s=-n), id="shortest clock"),
        pytest.param(64, lambda n: command("leave") | {"id": "i" * n}, id="id"),
    ],
)
def test_a_value_is_taken_at_its_limit_and_refused_past_it_with_the_figure(server, most, body):
    ann, _ = open_table(server, "Ann", "Ben")
    past, at = (
        call(server, f"/tables/{ann.code}/commands", body(n), token=ann.token) for n in (most + 1, most)
    )
    assert (past.status, past.code, at.status) == (400, "invalid", 200)
    assert str(abs(most)) in past.json["message"].replace(",", "")


def test_deep_json_and_large_messages_are_refused_on_the_socket_and_over_http(server):
    [ann] = open_table(server, "Ann")
    path = f"/tables/{ann.code}/commands"
    assert call(server, path, nested(200), token=ann.token).status == 200
    assert exchange(ann.socket, nested(200))["type"] == "ack"
    assert call(server, path, nested(210), token=ann.token).code == "invalid"
    ann.socket.send(json.dumps(nested(210)))
    assert "nested too deeply" in ann.until(lambda frame: frame["type"] == "error")["message"]
    assert call(server, path, b"", headers={"Content-Length": str(64 * 1024 + 1)}).code == "too_large"
    ann.socket.send(" " * (16 * 1024 + 1))
    assert ann.until(lambda frame: frame["type"] == "error")["code"] == "too_large"
    assert close_code(ann.socket) == 1009


def test_the_five_hundred_and_first_seat_is_refused_however_it_is_asked_for(server):
    [ann] = open_table(server, "Ann", real_dice=True, hints=False, chances=False)
    for number in range(499):
        ann.do("add_player", name=f"Guest {number}")
    assert ann.send("add_player", name="One more")["code"] == "table_full"
    assert call(server, f"/tables/{ann.code}/players", {"name": "One more"}).code == "table_full"
    assert join(server, ann.code, "Standing", seated=False).send("sit_in")["code"] == "table_full"


def test_a_table_takes_two_thousand_players_in_its_life():
    table = Table().after([Joined(f"p{n}", f"Guest {n}", None, False, True) for n in range(1, 2000)])
    table = table.after(seating.join(table, "The last", SimpleNamespace(), seated=False))
    with pytest.raises(TableFull):
        seating.join(table, "One more", SimpleNamespace(), seated=False)


def test_a_player_has_twenty_sockets_and_gets_one_back_by_closing_it(server):
    [ann] = open_table(server, "Ann")
    with ExitStack() as tabs:

        def open_tab():
            socket = tabs.enter_context(open_socket(f"{server.ws_url}/ws/v1/tables/{ann.code}"))
            socket.send(json.dumps({"type": "hello", "token": ann.token}))
            return read(socket).get("code")

        assert [open_tab() for _ in range(20)] == [None] * 19 + ["table_full"]
        ann.close()
        assert None in (open_tab() for _ in range(20))


@pytest.mark.slow
def test_a_table_takes_a_thousand_watchers_and_still_has_room_for_its_players(server):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 4096), hard))
    [ann] = open_table(server, "Ann")

    async def crowd():
        async with AsyncExitStack() as sockets:

            async def hello(token=None):
                url = f"{server.ws_url}/ws/v1/tables/{ann.code}"
                socket = await connect(url, proxy=None, max_queue=None)
                sockets.callback(socket.transport.abort)
                await socket.send(json.dumps({"type": "hello", "token": token}))
                return json.loads(await socket.recv()).get("code")

            return Counter([await hello() for _ in range(1001)]), await hello(ann.token)

    with ThreadPoolExecutor(1) as thread:  # The main thread's event loop may be the browser's.
        assert thread.submit(asyncio.run, crowd()).result() == ({None: 1000, "table_full": 1}, None)


def test_a_socket_that_never_says_hello_is_closed(mute):
    assert close_code(mute) == 4408
