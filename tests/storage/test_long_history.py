"""A table that has been kept for years costs no more to use than a new one."""

import re

import pytest
from django.db.backends.utils import CursorWrapper

from games import models
from games.engine import play
from games.engine.rules import Rules
from games.engine.settings import Format, Settings, Stakes
from games.engine.table import hosting
from games.identity.credentials import Caller
from games.realtime.clients.hub import Listener
from games.realtime.clients.outlets import Mailbox
from games.storage import changes, store, writer
from games.tables.actions import dice_of

QUICK = Settings(Rules(start=(7,)), Format(rounds=100), Stakes(round=10))
# Counters and balances grow by a digit now and then, and the dice, the code and the commitment are random.
BY_CHANCE = re.compile(rb'"(code|commitment)":"\w*"|\[[\d,\[\]]*\]|-?\d+')


def add_history(table, rounds):
    """Real games, a whole one to a commit."""
    stored = table.room.live.stored
    for _ in range(rounds // 100):
        events = hosting.start(stored.table)
        game, dice = stored.table.after(events).game, dice_of(stored)
        while not game.over:
            made = play.shut(game, [7], dice) if game.turn.roll else play.roll(game, 2, dice)
            for event in made:
                game = game.apply(event)
            events += made
        change = changes.prepare(table.id, stored, changes.Decision(events), None)
        writer.store_batch([writer.Write(change.rows, change.edits, None)])
        stored = change.after
    store.save_snapshot(table.id, stored)


def costs(desk, monkeypatch, rounds):
    opened = desk.open_table("Ann", "Bob", settings=QUICK)
    add_history(opened, rounds)
    assert models.Round.objects.filter(game__table=opened.id).count() == rounds
    desk.registry.rooms.clear()
    queries, counts, execute = [], [], CursorWrapper.execute

    def counted(work):
        queries.clear()
        result = work()
        counts.append(len(queries))
        return result

    with monkeypatch.context() as patch:
        patch.setattr(CursorWrapper, "execute", lambda *call: queries.append(call[1]) or execute(*call))
        table = counted(lambda: desk.enter(opened.table.code))
        table.do("p1", "configure", settings={"rules": {"start": None}})
        counted(lambda: table.join("Cat"))
        table.do("p1", "start")
        mailbox = Mailbox()
        table.room.hub.add(Listener(mailbox, Caller(), ()))
        counted(table.move)
        counted(table.move)
    whole = table.room.updates.whole(())
    return counts, [BY_CHANCE.sub(b"", frame) for frame in (*mailbox.frames, whole)]


@pytest.mark.slow
def test_ten_thousand_rounds_cost_no_more_queries_or_bytes_than_a_hundred(desk, monkeypatch):
    short, long = costs(desk, monkeypatch, 100), costs(desk, monkeypatch, 10_000)
    assert long == short
    assert short[0][-1] == 1
