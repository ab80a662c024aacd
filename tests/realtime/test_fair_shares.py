"""No table or address holds up another: queues, budgets, loads and writes."""

import asyncio
import json
import threading
import time
import uuid
from operator import length_hint

import pytest
from pydantic_core import to_jsonable_python

from games import database, limits
from games.engine.settings import Format, Settings, Stakes
from games.identity.credentials import Caller, Grant, NewKeys
from games.protocol import state
from games.protocol.errors import RateLimited, Unavailable
from games.protocol.record import Record
from games.realtime.clients.hub import Listener
from games.realtime.clients.outlets import Mailbox
from games.storage import records, store, writer
from games.storage.audit import audit
from games.storage.slices import in_slices
from games.tables import admission
from games.tables.commands import read_frame

TOGETHER = Settings(format=Format(play="together"), stakes=Stakes(round=5), hints=False, chances=False)


async def together(*work):
    return await asyncio.gather(*work, return_exceptions=True)


def test_keys_take_turns_and_one_who_gives_up_keeps_no_place():
    queue, served = limits.FairQueue(1), []

    async def visit(key):
        async with queue.turn(key):
            served.append(key)
            await asyncio.sleep(0)

    async def queue_up():
        await queue.enter()
        called, waiting, *rest = [asyncio.create_task(visit(key)) for key in "xyaaaabc"]
        await asyncio.sleep(0)
        queue.leave()
        called.cancel()
        waiting.cancel()
        await asyncio.wait_for(asyncio.gather(*rest), 60)

    asyncio.run(queue_up())
    assert "".join(served) == "abcaaa"


def test_a_long_queue_of_reads_is_not_taken_for_an_outage(desk, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE_SECONDS", 1)
    reads = [database.run(time.sleep, 0.01) for _ in range(250)]
    assert desk.run(together(*reads)) == [None] * 250


def test_a_crowd_that_comes_back_together_loads_its_table_once(desk, monkeypatch):
    code, loads, loading = desk.open_table("Ann").table.code, [], store.loading
    desk.registry.rooms.clear()
    monkeypatch.setattr(store, "loading", lambda table_id: loads.append(table_id) or loading(table_id))
    entered = desk.run(together(*(desk.registry.enter(code, None, "") for _ in range(50))))
    assert (len(loads), len({room for room, _ in entered})) == (1, 1)


def test_moves_that_wait_share_a_write_and_each_gets_its_own_answer(desk, monkeypatch):
    table = desk.open_table(*"ABCDEFGH", settings=TOGETHER)
    table.do("p1", "start")
    table.do("p1", "roll", step=table.table.turns["p1"].step, dice=2)
    batches, store_batch, before = [], writer.store_batch, table.version
    monkeypatch.setattr(writer, "store_batch", lambda batch: batches.append(batch) or store_batch(batch))

    def rolling(seat, command_id):
        return table.sending(seat, "roll", id=command_id, step=table.table.turns[seat].step, dice=2)

    rolls = [rolling(f"p{number}", "once") for number in range(2, 9)]
    *acks, again, stale = desk.run(together(*rolls, rolling("p3", "once"), rolling("p3", "twice")))
    assert [ack["version"] for ack in acks] == list(range(before + 1, before + 8))
    assert (again, stale.code, len(batches)) == (acks[1], "stale", 2)
    assert audit(table.id) == []


def test_moves_that_share_a_write_are_all_judged_again_if_another_process_was_first(desk, other_desk):
    table = desk.open_table(*"ABCDE", settings=TOGETHER)
    table.do("p1", "start")
    steps = {seat: turn.step for seat, turn in table.table.turns.items()}
    table.do("p1", "roll", step=steps.pop("p1"), dice=2)
    behind = other_desk.enter(table.table.code)
    table.do("p4", "roll", step=steps["p4"], dice=2)
    sent = [behind.sending(seat, "roll", step=step, dice=2) for seat, step in steps.items()]
    answers = other_desk.run(together(*sent))
    assert [getattr(answer, "code", "ack") for answer in answers] == ["ack", "ack", "stale", "ack"]
    assert audit(table.id) == []


@pytest.mark.parametrize("kind", ["rounds", "cup", "knockout"])
@pytest.mark.parametrize("play", ["turns", "together"])
def test_the_state_kept_move_by_move_is_the_state_built_afresh(desk, kind, play):
    format_ = Format(kind, rounds=2, limit=20 if kind == "knockout" else None, play=play, tie_break=True)
    table = desk.open_table(
        *"ABC", settings=Settings(format=format_, clock_s=600, hints=False, chances=False)
    )
    table.do("p1", "start")
    while game := table.table.playing:
        turn = min(game.turns.values(), key=lambda turn: turn.step)
        move = ("shut", {"tiles": turn.ways(game.rules)[0]}) if turn.roll else ("roll", {"dice": 2})
        table.do(turn.player, move[0], step=turn.step, **move[1])
        afresh = to_jsonable_python(state.whole(table.table, table.room.live.stored.timing))
        assert json.loads(table.room.updates.whole(()))["state"] == afresh


def test_a_record_in_slices_is_the_whole_record(desk, monkeypatch):
    table = desk.open_table("Ann", "Bob", settings=Settings(format=Format(rounds=2)))
    table.play_game()
    table.play_game()
    whole = records.record(table.id, 1)
    monkeypatch.setattr(records, "COMMITS_AT_ONCE", 2)
    chunks = list(records.chunks(table.id, 1))
    assert len(chunks) > 3
    assert Record.model_validate_json(b"".join(chunks)) == whole


@pytest.fixture
def small_budgets(desk, settings, monkeypatch):
    settings.RATE_LIMITS = True
    for name in ("COMPUTERS_DAY", "STORED_BYTES"):
        monkeypatch.setattr(limits, name, limits.Allowance(3000, 0.001))


async def until_spent(allowance, address):
    async with asyncio.timeout(60):
        while allowance.wait(address) <= 0:  # noqa: ASYNC110
            await asyncio.sleep(0.01)


def send_from(address, table, actor, kind, **fields):
    command = read_frame(json.dumps({"type": kind, "id": uuid.uuid4().hex, **fields}))
    caller = Caller((Grant(actor, table.table.players[actor].generation),))
    return table.desk.run(table.room.perform(caller, command, address))


async def watch_from(address, table):
    room, _caller = await table.desk.registry.enter(table.table.code, None, address)
    room.visit(())


@pytest.mark.usefixtures("small_budgets")
def test_computers_wait_once_their_starter_has_spent_its_budget_and_a_watcher_pays_nothing(desk):
    endless = Settings(format=Format(rounds=None), pace_ms=0, hints=False, chances=False)
    limits.STORED_BYTES.burst = 10**6
    for address in ("192.0.2.1", "192.0.2.2"):
        table = desk.open_table("Ann", settings=endless)
        table.do("p1", "add_computer", level="easy")
        table.do("p1", "sit_out")
        started = send_from(address, table, "p1", "start")["version"]
        desk.run(watch_from("192.0.2.2", table))
        desk.run(until_spent(limits.COMPUTERS_DAY, address))
        spent_at = table.version
        desk.run(asyncio.sleep(0.2))
        assert started + 2 < spent_at == table.version
        assert send_from(address, table, "p1", "rename", name="Anna")["version"] == spent_at + 1


@pytest.mark.usefixtures("small_budgets")
def test_an_address_that_has_stored_its_share_is_refused_before_any_more_is(desk):
    table = desk.open_table("Ann")
    answers = [desk.run(together(table.sending("p1", "rename", name=f"Ann {n}")))[0] for n in range(10)]
    refused = [answer for answer in answers if isinstance(answer, RateLimited)]
    assert 0 < len(refused) < 9
    assert table.version == 1 + len(answers) - len(refused)


def test_a_sender_is_charged_once_for_what_it_stored_however_many_read_it(desk, monkeypatch):
    charges = []
    monkeypatch.setattr(limits.STORED_BYTES, "charge", lambda *charge: charges.append(charge))
    quiet, watched = desk.open_table("Ann"), desk.open_table("Ann")
    for _ in range(100):
        watched.room.hub.add(Listener(Mailbox(), Caller(()), ()))
    for table in (quiet, watched):
        for _ in range(2):
            send_from("192.0.2.1", table, "p1", "rename", name="Anna", id="sent twice")
        send_from("192.0.2.1", table, "p1", "rename", name="Annie", preview=True)
    assert charges == [("192.0.2.1", charges[0][1])] * 2


def test_moves_that_share_a_write_are_each_charged_to_their_own_sender(desk, monkeypatch):
    table, charges = desk.open_table(*"ABCD", settings=TOGETHER), []
    table.do("p1", "start")
    monkeypatch.setattr(limits.STORED_BYTES, "charge", lambda address, _size: charges.append(address))

    def rolling(seat, turn):
        command = read_frame(json.dumps({"type": "roll", "id": "a", "step": turn.step, "dice": 2}))
        return table.room.perform(Caller((Grant(seat, 1),)), command, f"{seat}'s address")

    desk.run(together(*(rolling(seat, turn) for seat, turn in table.table.turns.items())))
    assert sorted(charges) == [f"p{number}'s address" for number in range(1, 5)]


def test_a_long_read_is_made_only_as_it_is_taken(desk):
    chunks = iter([b"x" * 1000] * 3)
    stream = in_slices("a table", chunks)

    async def take():
        return await anext(stream, None), length_hint(chunks)

    assert [desk.run(take())[1] for _ in range(4)] == [2, 1, 0, 0]


def test_a_read_that_is_still_waiting_when_the_server_stops_is_refused_in_words(desk):
    reads = [database.run(time.sleep, 0.01) for _ in range(database.SHORT_THREADS + 1)]
    *served, waiting, _ = desk.run(together(*reads, database.close()))
    assert served == [None] * database.SHORT_THREADS
    assert isinstance(waiting, Unavailable)


def test_long_work_leaves_a_thread_for_short_reads(desk):
    go_on = threading.Event()
    long = (database.run_long(go_on.wait, 20) for _ in range(5))
    assert desk.run(together(*long, database.run(go_on.set))) == [*[True] * 5, None]


@pytest.mark.usefixtures("small_budgets")
def test_a_change_that_is_no_command_is_paid_for_by_whoever_made_it(desk):
    room = desk.open_table("Ann").room

    async def join(name):
        joining = admission.join(room.live, name, NewKeys.for_phone(None), seated=True)
        await room.finish(joining, "192.0.2.1")

    desk.run(together(*map(join, "BCDE")))
    limits.STORED_BYTES.check("192.0.2.2")
    with pytest.raises(RateLimited):
        limits.STORED_BYTES.check("192.0.2.1")
