import pytest

from games.engine.errors import Illegal, Invalid, NameTaken, TableFull, TableLocked
from games.engine.names import clean_name
from games.engine.settings import Stakes
from games.engine.table import events as tev
from games.engine.table import seating
from games.engine.table.events import Moved
from tests.support.sitting import Sitting


@pytest.mark.parametrize("name", ["Zoë", "李明", "O'Brien", "🎲", "👩‍👩‍👧", "<b>Al</b>", "=1+1", "Mary Jo"])
def test_a_name_is_kept_as_typed(name):
    assert clean_name(f" {name}\n") == name


@pytest.mark.parametrize("name", ["", "   ", "\u200b", "\u3164", "a\0", "\u202eevaD", "x" * 33])
def test_a_name_must_be_visible_and_of_a_fair_length(name):
    with pytest.raises(Invalid):
        clean_name(name)


@pytest.mark.parametrize("name", [" dave ", "DAVE", "Da\u200bve", "\uff24ave", "Da ve"])
def test_a_name_that_looks_taken_is_taken(name):
    table = Sitting(start=False)
    table.join("Dave")
    with pytest.raises(NameTaken):
        table.join(clean_name(name))


def test_a_player_may_change_the_case_of_their_own_name():
    table = Sitting(start=False)
    table.add(seating.rename(table.table, "p2", "BOB"))
    assert table.table.players["p2"].name == "BOB"


def test_the_safety_limit_is_five_hundred_seats():
    table = Sitting(1, start=False)
    for number in range(499):
        table.join(f"Guest {number}")
    with pytest.raises(TableFull, match="500"):
        table.join("One more")


def test_a_locked_table_takes_nobody_new():
    table = Sitting(start=False)
    table.add([tev.Locked(on=True)])
    with pytest.raises(TableLocked):
        table.join("Late")


def test_names_that_were_added_and_removed_take_up_no_room():
    table = Sitting(start=False)
    names = [f"Guest {n}" for n in range(seating.MAX_PLAYERS - 2)]
    added = table.add(seating.add_players(table.table, names, table.dice))
    with pytest.raises(TableFull, match="at a time"):
        table.join("Late")
    assert seating.join(table.table, "Late", table.dice, seated=True, gone={"p3"})
    table.add([Moved(event.player, "removed") for event in added])
    table.join("Late")


def test_at_a_full_table_those_who_are_long_gone_give_up_their_seats(monkeypatch):
    monkeypatch.setattr(seating, "MAX_SEATS", 3)
    table = Sitting(3, start=False)
    table.add(seating.join(table.table, "Late", table.dice, seated=True, gone={"p2"}))
    assert table.table.roster == ("p1", "p3", "p4")


def test_reordering_moves_only_those_named():
    table = Sitting(4, start=False)
    table.add(seating.reorder(table.table, ["p4", "p1"], table.dice))
    assert table.table.roster == ("p4", "p2", "p3", "p1")


def played():
    table = Sitting(3, stakes=Stakes(round=10))
    table.scores(2, 4, 9)
    return table


def test_a_merge_moves_the_balance_and_the_phone():
    table = played()
    table.add(seating.merge(table.table, "p3", "p2", "p1", table.dice))
    assert (table.balances, table.table.roster) == ([20, -20, 0], ("p1", "p2"))
    assert table.table.holder("p3", 1) == "p2"
    table.add([tev.Rekeyed("p2")])
    assert table.table.holder("p3", 1) is None


def test_a_merge_does_not_revive_a_removed_players_key():
    table = played()
    table.move("p3", "removed")
    table.add(seating.merge(table.table, "p3", "p2", "p1", table.dice))
    assert table.table.holder("p3", 1) is None


def test_a_player_in_the_game_cannot_be_merged_away():
    table = Sitting(3)
    with pytest.raises(Illegal, match="in this game"):
        seating.merge(table.table, "p3", "p2", "p1", table.dice)


def test_erasing_a_name_leaves_the_balance():
    table = played()
    table.add(seating.forget(table.table, "p2", table.dice))
    assert (table.table.players["p2"].name, table.balances) == ("#2", [20, -10, -10])
