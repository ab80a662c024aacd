"""Finding tables: by a code that may be a guess, and by when they were last used."""

import pytest

from games import limits, models
from games.engine.table.access import PhoneAdded
from games.engine.table.events import Rekeyed
from games.identity import lookup, my_tables
from games.limits import Allowance
from games.protocol.errors import RateLimited, UnknownTable
from games.storage.changes import Decision


def test_a_page_that_keeps_trying_one_code_has_made_one_guess(desk, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "WRONG_CODES", Allowance(3, 1e-6))
    for code in ["AAAAAA", "aaa aaa"] * 5 + ["BBBBBB", "CCCCCC"]:
        with pytest.raises(UnknownTable):
            lookup.find(code, None, "a pub")
    for code in ("DDDDDD", "AAAAAA"):
        with pytest.raises(RateLimited):
            lookup.find(code, None, "a pub")


@pytest.mark.parametrize("move", [Rekeyed("p2"), PhoneAdded("p2")])
def test_moving_a_seat_to_another_phone_does_not_change_when_a_table_was_last_used(desk, move):
    live = desk.open_table("Ann", "Bob").room.live
    models.Commit.objects.filter(table=live.id).update(at=1000)
    desk.run(live.submit(lambda _stored: Decision([move])))
    assert my_tables.by_use(models.Table.objects.filter(pk=live.id)).get().used_ms == 1000
