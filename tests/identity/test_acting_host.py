"""How long a host may be away before someone acts for them."""

from types import SimpleNamespace

import pytest

from games.realtime import succession


@pytest.mark.parametrize(("paused", "patience"), [(False, 120), (True, 1800)])
def test_the_role_passes_after_the_set_time_to_a_regular_and_back_with_the_owner(
    desk, monkeypatch, paused, patience
):
    table, spawned = desk.open_table("Ann", "Bob"), []
    table.do("p1", "start")
    table.do("p1", "pause", on=paused)
    watch = succession.Succession(table.room.live)
    monkeypatch.setattr(succession, "spawn", spawned.append)

    def runs_at(seconds, *present):
        monkeypatch.setattr(succession, "time", SimpleNamespace(monotonic=lambda: seconds))
        watch.check(present)
        while spawned:
            desk.run(spawned.pop())
        return table.table.owner, table.table.host

    assert runs_at(0, "p1", "p2") == ("p1", "p1")
    stranger = table.join("Eve")
    table.do("p1", "reorder", order=[stranger, "p2"])
    assert runs_at(10, "p2", stranger) == runs_at(9 + patience, "p2", stranger) == ("p1", "p1")
    assert runs_at(10 + patience, "p2", stranger) == ("p1", "p2")
    assert runs_at(11 + patience, "p1", "p2", stranger) == ("p1", "p1")
