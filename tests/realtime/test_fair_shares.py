"""No table or address holds up another: queues, budgets, loads and writes."""

import asyncio
import json
import threading
import time
from operator import length_hint

import pytest
from pydantic_core import to_jsonable_python

from games import limits
from games.engine.settings import Format, Settings, Stakes
from games.identity.credentials import NewKeys
from games.protocol import state
from games.protocol.errors import RateLimited, Unavailable
from games.protocol.record import Record
from games.storage import readers, records, store, writer
from games.storage.audit import audit
from games.tables import admission
from games.turnstile import Turnstile
from games.web.api.downloads import download

TOGETHER = Settings(format=Format(play="together"), stakes=Stakes(round=5), hints=False, chances=False)


async def together(*work):
    return await asyncio.gather(*work, return_exceptions=True)


def test_keys_take_turns_and_one_who_gives_up_keeps_no_place():
    turnstile, served = Turnstile(1), []

    async def visit(key):
        async with turnstile.turn(key):
            served.append(key)
            await asyncio.sleep(0)

    async def queue_up():
        await turnstile.enter()
        called, waiting, *rest = [asyncio.create_task(visit(key)) for key in "xyaaaabc"]
        await asyncio.sleep(0)
        turnstile.leave()
        called.cancel()
        waiting.cancel()
        await asyncio.wait_for(asyncio.gather(*rest), 60)

    asyncio.run(queue_up())
    assert "".join(served) == "abcaaa"


def test_a_long_queue_of_reads_is_not_taken_for_an_outage(desk, monkeypatch):
    monkeypatch.setattr(readers, "PATIENCE_SECONDS", 1)
    reads = [desk.registry.reader.read(time.sleep, 0.01) for _ in range(250)]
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
        afresh = to_jsonable_python(state.whole(table.table, table.room.live.stored.deadline))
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
    for name in ("COMPUTERS_WRITE", "PEOPLE_WRITE"):
        monkeypatch.setattr(limits, name, (limits.Allowance(10**9, 10**9), limits.Allowance(3000, 0.001)))


async def until_spent(allowances, address):
    async with asyncio.timeout(60):
        while allowances[1].wait(address) <= 0:  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def come_from(address, room):
    room.budget.came(address)
    room.visit(())


@pytest.mark.usefixtures("small_budgets")
def test_computers_wait_once_an_address_has_spent_its_budget_and_others_play_on(desk):
    endless = Settings(format=Format(rounds=None), pace_ms=0, hints=False, chances=False)
    for address in ("", "192.0.2.1"):  # The desk's own commands come from the first.
        table = desk.open_table("Ann", settings=endless)
        limits.PEOPLE_WRITE[1].burst += 3000
        table.do("p1", "add_computer", level="easy")
        table.do("p1", "sit_out")
        started = table.do("p1", "start")["version"]
        desk.run(come_from(address, table.room))
        desk.run(until_spent(limits.COMPUTERS_WRITE, address))
        spent_at = table.version
        desk.run(asyncio.sleep(0.2))
        assert started + 2 < spent_at == table.version
        assert table.do("p1", "rename", name="Anna")["version"] == spent_at + 1


@pytest.mark.usefixtures("small_budgets")
def test_an_address_that_has_stored_its_share_is_refused_before_any_more_is(desk):
    table = desk.open_table("Ann")
    answers = [desk.run(together(table.sending("p1", "rename", name=f"Ann {n}")))[0] for n in range(10)]
    refused = [answer for answer in answers if isinstance(answer, RateLimited)]
    assert 0 < len(refused) < 9
    assert table.version == 1 + len(answers) - len(refused)


@pytest.mark.parametrize("command", [{"step": 0, "dice": 2}, {"name": "Anna", "preview": True}])
def test_commands_that_store_nothing_run_out_too(desk, settings, monkeypatch, command):
    table = desk.open_table("Ann")
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "PEOPLE_WRITE", (limits.Allowance(5000, 0.001), limits.PEOPLE_WRITE[1]))
    kind = "roll" if "dice" in command else "rename"
    answers = [desk.run(together(table.sending("p1", kind, **command)))[0] for _ in range(4)]
    assert [isinstance(answer, RateLimited) for answer in answers] == [False, False, False, True]


def test_a_download_is_read_only_as_it_is_sent_and_is_paid_for(desk, rf, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "DOWNLOADED_BYTES", limits.Allowance(2500, 0.001))
    chunks, request = iter([b"x" * 1000] * 3), rf.get("/")
    stream = aiter(download(request, "a table", chunks, "text/plain"))

    async def take():
        return await anext(stream, None), length_hint(chunks)

    assert [desk.run(take())[1] for _ in range(4)] == [2, 1, 0, 0]
    with pytest.raises(RateLimited):
        download(request, "a table", chunks, "text/plain")


def test_a_read_that_comes_after_the_server_has_stopped_is_refused_in_words(desk):
    reader = readers.Reader()
    reader.close()
    with pytest.raises(Unavailable):
        desk.run(reader.read(int))


def test_long_reads_leave_a_thread_for_short_ones(desk):
    reader, go_on = readers.Reader(), threading.Event()

    async def short():
        await reader.read(go_on.set)

    long = (reader.read_at_length(go_on.wait, 20) for _ in range(3))
    assert desk.run(together(*long, short())) == [True, True, True, None]
    reader.close()


@pytest.mark.usefixtures("small_budgets")
def test_a_change_that_is_no_command_is_paid_for_by_whoever_made_it(desk):
    room = desk.open_table("Ann").room
    room.budget.charge("", stored=True)

    async def join(name):
        joining = admission.join(room.live, name, NewKeys.for_phone(None), seated=True)
        await room.see_through(joining, "192.0.2.1")

    for name in "BCDE":
        desk.run(join(name))
    room.budget.check("192.0.2.2")
    with pytest.raises(RateLimited):
        room.budget.check("192.0.2.1")
