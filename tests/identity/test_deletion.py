"""Deleting a table, bringing it back, and the purge."""

from contextlib import closing
from datetime import timedelta
from itertools import pairwise

import pytest
from django.apps import apps
from django.db import connection
from django.db.models import F

from games import models
from games.engine.settings import Settings, Stakes
from games.protocol.errors import UnknownTable
from games.storage import deletion
from games.storage.audit import audit
from games.storage.prune import prune
from games.tables import upkeep
from tests.security.scene import Scene
from tests.support.client import call
from tests.support.desk import Desk
from tests.support.processes import wait_until


def played(desk):
    table = desk.open_table("Ann", "Bob", "Bobby", settings=Settings(stakes=Stakes(round=5)))
    for _ in range(2):
        table.play_game()
    table.do("p1", "merge", player="p3", into="p2")
    table.do("p1", "start_season", name="Spring")
    table.do("p1", "recovery_key")
    return table


def rows_of(table):
    everything = (model._base_manager.values_list() for model in apps.get_app_config("games").get_models())
    return [row for rows in everything for row in rows if table.id in str(row)]


def age(**time):
    models.Table.with_deleted.update(deleted_at=F("deleted_at") - timedelta(**time))


def test_a_table_deleted_and_brought_back_has_the_same_ledger_byte_for_byte(server):
    scene = Scene(server, stakes={"round": 5})
    ended, key = (scene.do("host", "recovery_key")["key"] for _ in range(2))
    scene.do("host", "start")
    scene.do("seat", "roll", step=scene.turn["step"], dice=2)
    ledger, state = call(server, f"{scene.path}/ledger.csv").text, scene.frame["state"]
    assert ledger.count("ante") == 3
    scene.do("host", "delete_table")
    for wrong in ended, "a guess":
        assert call(server, f"{scene.path}/claims", {"key": wrong}).code == "unknown_table"
    assert call(server, f"{scene.path}/ledger.csv").code == "unknown_table"
    assert call(server, f"{scene.path}/claims", {"key": key}).status == 201
    assert (call(server, f"{scene.path}/ledger.csv").text, scene.frame["state"]) == (ledger, state)
    scene.do("seat", "shut", step=scene.turn["step"], tiles=scene.turn["ways"][0])


def test_deleting_only_adds_to_what_is_stored_and_a_server_that_is_behind_stores_no_more(desk, other_desk):
    table = played(desk)
    behind, before = other_desk.enter(table.table.code), len(rows_of(table))
    table.do("p1", "delete_table")
    with pytest.raises(UnknownTable):
        behind.do("p1", "lock", on=True)
    assert len(rows_of(table)) == before + 1


def test_a_table_can_come_back_for_thirty_days_and_no_longer(desk):
    table = played(desk)
    table.do("p1", "delete_table")
    age(days=29, hours=23)
    deletion.purge()
    upkeep.undelete(table.id)
    assert audit(table.id) == []
    desk.enter(table.table.code).do("p1", "delete_table")
    age(days=30)
    with pytest.raises(UnknownTable):
        upkeep.undelete(table.id)


def test_the_purge_leaves_nothing_spares_the_rest_and_takes_only_a_batch_at_a_time(desk, monkeypatch):
    monkeypatch.setattr(deletion, "BATCH", 5)
    table, kept = played(desk), played(desk)
    table.do("p1", "delete_table")
    age(days=30)
    counts, others = [len(rows_of(table))], rows_of(kept)
    for _batch in deletion.batches():
        assert not connection.in_atomic_block
        counts.append(len(rows_of(table)))
    assert counts[-1] == 0
    assert max(before - after for before, after in pairwise(counts)) == 5
    assert rows_of(kept) == others


def test_a_server_purges_by_itself_and_finishes_a_purge_that_was_cut_short(desk, monkeypatch):
    table = played(desk)
    table.do("p1", "delete_table")
    age(days=30)
    next(deletion.batches())
    monkeypatch.setattr(deletion, "FIRST_PURGE_SECONDS", 0)
    with closing(Desk()):
        wait_until(lambda: not models.Table.with_deleted.exists())


def test_pruning_leaves_a_deleted_table_its_thirty_days_and_then_purges_it(desk):
    table = desk.open_table("Ann")
    table.do("p1", "delete_table")
    models.Commit.objects.update(at=0)
    assert (prune(0), deletion.recoverable().count()) == (0, 1)
    age(days=30)
    prune(0)
    assert rows_of(table) == []
