import pytest

from games.engine.errors import Illegal
from games.engine.table import roles, seating
from games.engine.table.ownership import HostPassed
from tests.support.sitting import Sitting


def forget(table, player, heir=None):
    table.add(seating.forget(table.table, player, table.dice, player, heir))


def test_the_owner_is_the_host_whether_there_or_not():
    table = Sitting(3, start=False)
    table.move("p1", "left")
    table.join("Dan")
    assert table.table.hosts == ("p1",)


def test_ownership_follows_a_merge():
    table = Sitting(3, start=False)
    table.add(roles.set_cohost(table.table, "p3", on=True))
    table.add(seating.merge(table.table, "p1", "p3", "p1", table.dice))
    assert table.table.hosts == ("p3",)


@pytest.mark.parametrize(
    ("heir", "cohost", "owner"), [("p4", "p3", "p4"), (None, "p3", "p3"), (None, None, "p2")]
)
def test_an_erased_owners_table_goes_to_their_choice_or_a_cohost_or_the_longest_there(heir, cohost, owner):
    table = Sitting(4, start=False)
    table.add(seating.reorder(table.table, ["p4", "p3", "p2"], table.dice))
    table.add(roles.set_cohost(table.table, cohost, on=True) if cohost else [])
    forget(table, "p1", heir)
    assert table.table.owner == owner
    assert owner not in table.table.cohosts


def test_a_computer_never_owns_a_table_so_the_next_person_to_arrive_does():
    table = Sitting(1, start=False)
    table.add(seating.add_computer(table.table, "easy", table.dice))
    with pytest.raises(Illegal, match="must be a person"):
        roles.set_cohost(table.table, "p2", on=True)
    forget(table, "p1")
    assert table.table.hosts == ()
    table.join("Bob")
    assert table.table.hosts == ("p3",)


def test_a_removed_host_has_no_role_when_restored():
    table = Sitting(3, start=False)
    table.add(roles.set_cohost(table.table, "p3", on=True))
    for host in ("p3", "p1"):
        table.move(host, "removed")
        table.add(seating.restore(table.table, host, table.dice))
    assert table.table.hosts == ("p2",)


def test_a_released_logs_acting_host_has_no_role_and_does_not_inherit():
    table = Sitting(3, start=False)
    table.add([HostPassed("p3", away=True, owner="p1")])
    assert table.table.hosts == ("p1",)
    forget(table, "p1")
    assert table.table.hosts == ("p2",)
