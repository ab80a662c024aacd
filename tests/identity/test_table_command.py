"""`shutbox table`, beside a server that is running."""

import pytest
from websockets.exceptions import ConnectionClosed

from shutbox.operations import tables
from shutbox.operations.errors import CannotProceed
from tests.identity.test_deletion import rows_of
from tests.support.client import call, open_table


@pytest.mark.slow
def test_the_operators_changes_reach_a_running_server(server):
    ann, bob = open_table(server, "Ann", "Zebedee")

    def run(*words):
        done = server.run("table", *words)
        assert done.returncode == 0, done.stderr
        return done.stdout

    run("erase", ann.code.lower(), "zebedee")
    ann.wait_for(lambda state: len(state["players"]) == 1)
    run("delete", ann.code)
    assert call(server, f"/tables/{ann.code}").code == "unknown_table"
    with pytest.raises(ConnectionClosed) as closed:
        ann.until(lambda frame: False)
    assert closed.value.rcvd.code == 4404
    key = run("key", ann.code).splitlines()[-1]
    assert call(server, f"/tables/{ann.code}/claims", {"key": key}).json["player"] == "p1"
    assert call(server, f"/tables/{ann.code}", token=bob.token).json["you"] == []


def test_a_table_is_found_by_a_name_or_an_old_code_and_shown_with_its_balances(desk):
    table, other = desk.open_table("Ann", "O'Neil"), desk.open_table("Dan")
    old = table.table.code
    table.do("p1", "name_table", name="The Crown")
    table.do("p1", "correct", debit="p1", credit="p2", amount=3, note="Crisps")
    table.do("p1", "change_code")
    code = table.table.code
    assert [line[:6] for line in tables.listing(None)] == [code, other.table.code]
    for text in "o’ne", "the crown", old.lower():
        [line] = tables.listing(text)
        assert line.startswith(code)
        assert line.endswith("The Crown  Ann (owner), O'Neil")
    assert list(tables.listing("Nobody here")) == ["No table matches."]
    assert list(tables.show(code))[-1].split(maxsplit=1) == ["p2", "O'Neil: seated, +3 points"]


def test_a_name_is_erased_from_a_deleted_table_which_then_comes_back_or_goes_for_good(desk):
    table = desk.open_table("Ann", "Zebedee")
    code = table.table.code
    with pytest.raises(CannotProceed, match="is not deleted"):
        list(tables.undelete(code))
    list(tables.delete(code, now=False))
    assert "[deleted;" in next(tables.listing(None))
    list(tables.erase(code, "Zebedee"))
    assert "Zebedee" not in str(rows_of(table))
    assert list(tables.undelete(code)) == [f"{code} is back."]
    assert desk.enter(code).table.players["p2"].name == "#2"
    list(tables.delete(code, now=True))
    assert rows_of(table) == []
    with pytest.raises(CannotProceed, match="No table has the code"):
        list(tables.undelete(code))


def test_a_name_that_two_have_had_is_erased_only_by_id(desk):
    table = desk.open_table("Ann", "Bob")
    table.do("p1", "remove", player="p2")
    table.join("Bob")
    for name, cause in ("Bob", "by id: p2, p3"), ("Cy", "Nobody"):
        with pytest.raises(CannotProceed, match=cause):
            list(tables.erase(table.table.code, name))
    list(tables.erase(table.table.code, "p2"))
    assert [player.name for player in desk.enter(table.table.code).table.players.values()] == [
        "Ann",
        "#2",
        "Bob",
    ]
