import asyncio

import pytest
from django.db import IntegrityError, connection, transaction

from games import database, models
from games.engine.errors import Stale, Unauthorized
from games.engine.settings import Format, Settings, Stakes
from games.engine.table.events import Locked
from games.protocol.errors import UnknownTable
from games.realtime import room as rooms
from games.storage import changes, deletion, store, writer
from games.storage.audit import audit
from games.storage.prune import prune
from games.storage.rows import Row

STAKED = Settings(format=Format(rounds=2), stakes=Stakes(round=10, game=5))


@pytest.fixture
def played(desk):
    table = desk.open_table("Ann", "Bob", "Cat", settings=STAKED)
    table.play_game()
    return table


def test_a_game_leaves_rows_that_a_host_can_query(played):
    game = models.Game.objects.get()
    assert [(r.number, r.finished) for r in game.rounds.order_by("number")] == [(1, True), (2, True)]
    assert sorted(game.pools.filter(paid_at__isnull=False).values_list("kind", flat=True)) == [
        "game",
        "round",
        "round",
    ]
    assert {seat.player.ref: seat.total for seat in game.seats.all()} == played.table.game.totals
    assert {p.ref: p.balance for p in models.Player.objects.all()} == {
        ref: player.balance for ref, player in played.table.players.items()
    }


def test_the_database_refuses_to_pay_a_pool_twice_even_to_someone_else(played):
    again = models.LedgerEntry.objects.filter(kind="win", share=0).first()
    again.pk, again.number = "again", 999
    again.player = models.Player.objects.exclude(pk=again.player_id).first()
    with pytest.raises(IntegrityError), transaction.atomic():
        again.save(force_insert=True)


def test_the_database_refuses_to_edit_the_ledger(played):
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
        models.LedgerEntry.objects.update(note="edited")


@pytest.mark.parametrize(
    ("damage", "says"),
    [
        (lambda: models.Player.objects.filter(ref="p2").update(balance=999), "balance of player"),
        (lambda: models.LedgerEntry.objects.filter(number=2).delete(), "no row for ledger entry"),
        (lambda: models.Turn.objects.update(score=999), "score of turn"),
        (lambda: models.Commit.objects.filter(version=3).delete(), "log"),
    ],
)
def test_the_audit_finds_damage(played, damage, says):
    assert audit(played.id) == []
    damage()
    assert says in " ".join(audit(played.id))


def test_one_tables_failure_does_not_fail_its_batch(desk):
    tables = [desk.open_table("Ann") for _ in range(5)]

    async def in_one_batch():
        lock = changes.Decision([Locked(on=True)])
        prepared = [changes.prepare(table.id, table.room.live.stored, lock, None) for table in tables]
        prepared[1].rows.append(Row(models.Commit, dict(prepared[1].rows[0].values)))
        prepared[3].edits.append(lambda: 1 / 0)
        batch = [writer.Write(c.rows, c.edits, asyncio.Future()) for c in prepared]
        await database.run(writer.store_batch, batch)
        return [type(write.failure) for write in batch]

    fine = type(None)
    assert desk.run(in_one_batch()) == [fine, writer.Conflict, fine, ZeroDivisionError, fine]
    assert [store.load(table.id).table.locked for table in tables] == [True, False, True, False, True]


def test_a_command_sent_again_is_acknowledged_again_by_any_process(desk, other_desk):
    table = desk.open_table("Ann")
    first = table.do("p1", "add_computer", id="once", level="easy")
    table.do("p1", "lock", on=True)
    assert table.do("p1", "add_computer", id="once", level="easy") == first
    assert other_desk.enter(table.table.code).do("p1", "add_computer", id="once", level="easy") == first
    assert models.Player.objects.count() == 2


def test_a_process_that_is_behind_neither_repeats_a_move_nor_refuses_a_good_one(desk, other_desk):
    table = desk.open_table("Ann", "Bob")
    table.do("p1", "start")
    behind, step = other_desk.enter(table.table.code), table.table.step
    table.move()
    with pytest.raises(Stale):
        behind.do("p1", "roll", step=step, dice=2)
    table.move()
    assert behind.do("p1", "undo", step=table.table.step)["version"] == table.version + 1


def test_a_process_that_is_behind_does_not_obey_a_removed_player(desk, other_desk):
    table = desk.open_table("Ann", "Bob")
    behind = other_desk.enter(table.table.code)
    table.do("p1", "remove", player="p2")
    with pytest.raises(Unauthorized):
        behind.do("p2", "rename", name="Robert")


@pytest.mark.parametrize("snapshot", ["", "0:{}", '1:{"table": 7}'])
def test_a_snapshot_is_only_a_cache(played, snapshot):
    models.Table.objects.update(snapshot=snapshot)
    assert store.load(played.id) == played.room.live.stored


def everything_stored():
    with connection.cursor() as cursor:
        for name in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{name}"')
            yield from map(repr, cursor.fetchall())


def test_an_erased_name_is_nowhere_in_the_database(desk):
    table = desk.open_table("Ann", "Zebedee", "Zeb again", settings=STAKED)
    table.do("p2", "rename", name="Zebra")
    table.play_game()
    table.do("p1", "merge", player="p3", into="p2")
    table.do("p2", "forget")
    assert not [row for row in everything_stored() if "Zeb" in row]
    assert audit(table.id) == []


def test_deleting_a_table_leaves_nothing_of_it_and_spares_the_rest(played, desk, other_desk):
    kept, behind = desk.open_table("Dan"), other_desk.enter(played.table.code)
    played.do("p1", "delete_table")
    deletion.condemn(models.Table.with_deleted.exclude(deleted_at=None))
    deletion.purge()
    assert not [row for row in everything_stored() if played.id in row]
    assert models.Table.objects.get().pk == kept.id
    with pytest.raises(UnknownTable):
        behind.do("p1", "lock", on=True)


def test_pruning_takes_only_old_tables_that_were_never_played(played, desk):
    unplayed = desk.open_table("Dan")
    models.Commit.objects.update(at=0)
    fresh = desk.open_table("Eve")
    assert prune(30) == 1
    assert set(store.versions([played.id, unplayed.id, fresh.id])) == {played.id, fresh.id}


def test_an_idle_table_leaves_memory_and_comes_back_whole(played, desk, monkeypatch):
    monkeypatch.setattr(rooms, "IDLE_SECONDS", -1)
    desk.run(desk.registry.rooms.sweep())
    assert desk.registry.rooms == {}
    assert desk.enter(played.table.code).table == played.table
