from games.engine.table import roles, seating
from tests.support.sitting import Sitting


def runs(table):
    return table.table.owner, table.table.host


def test_the_owner_stays_owner_through_leaving_and_is_host_again_on_sitting_in():
    table = Sitting(3, start=False)
    table.move("p1", "left")
    table.add(roles.pass_host(table.table, "p3"))
    assert runs(table) == ("p1", "p3")
    table.move("p1", "seated")
    assert runs(table) == ("p1", "p1")


def test_ownership_follows_a_merge_and_passes_with_an_erased_name():
    table = Sitting(3, start=False)
    table.add(seating.merge(table.table, "p1", "p3", "p1", table.dice))
    assert runs(table) == ("p3", "p3")
    table.add(seating.forget(table.table, "p3", table.dice))
    table.join("Dan")
    table.add(roles.pass_host(table.table, "p4", away=True))
    assert runs(table) == ("p2", "p4")


def test_an_owner_who_was_removed_is_not_owner_again_when_restored():
    table = Sitting(start=False)
    table.move("p1", "removed")
    table.add(seating.restore(table.table, "p1", table.dice))
    assert runs(table) == ("p2", "p2")


def test_someone_who_joined_after_the_host_went_is_chosen_last_wherever_they_sit():
    table = Sitting(4, start=False)
    table.add(seating.reorder(table.table, ["p4", "p3", "p2"], table.dice))
    assert roles.successor(table.table, {"p2", "p3", "p4"}, known=3) == "p3"
    assert roles.successor(table.table, {"p4"}, known=3) == "p4"
