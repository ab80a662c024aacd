"""A mended file replaces the import that it mends, and a name can be matched to someone known."""

from datetime import date

import pytest

from games.engine.errors import Invalid
from games.imports.importing import Choices, plan_for
from games.storage.audit import audit
from tests.book.files import LISTED, ROWS, as_csv
from tests.book.scribe import Scribe
from tests.imports.reader import reading
from tests.imports.test_route import NEXT_WEEK, TABLE, rows

HEAD = LISTED[0]
MISSPELT = [[day, name.replace("Bob", "Bbo"), score] for day, name, score in ROWS]
FIRST_TRIES = {
    "a name misspelt": [HEAD, *MISSPELT],
    "other labels for the games": [[*HEAD, "game"], *([*row, "Final"] for row in ROWS)],
    "one game a night, before they were numbered": [
        [*HEAD, "game"],
        *([*row, row[0].day // 7] for row in ROWS),
    ],
    "a wrong date": [HEAD, *([day.replace(day=14) if day.day == 13 else day, *rest] for day, *rest in ROWS)],
}


def send(pub, lines, mapping=None, **choices):
    plan = plan_for(pub.row.id, pub.stored, reading(as_csv(lines), mapping), Choices(**choices))
    if plan.events:
        pub.do(plan.events)
    return plan.additions


def members(pub):
    return sorted(player.name for player in pub.table.players.values() if player.is_member)


@pytest.mark.parametrize("slip", FIRST_TRIES)
def test_a_mended_file_is_never_added_unasked_and_can_replace_the_first(db, slip):
    pub = Scribe("Ann")
    send(pub, FIRST_TRIES[slip])
    with pytest.raises(Invalid, match=r"from import 1 .* would count twice"):
        send(pub, LISTED)
    version = pub.stored.version
    found = send(pub, LISTED, replace=True)
    assert (found.replaced, found.removed, pub.stored.version) == ([1], found.results, version + 1)
    assert (rows(pub), list(pub.table.league.imports)) == (TABLE, [2])
    assert (members(pub), audit(pub.id)) == (["Ann", "Bob", "Cy", "Zoë"], [])
    pub.command("p1", "take_back_import", number=2)
    assert (rows(pub), members(pub)) == ([], ["Ann"])


def test_both_can_be_kept(db):
    pub = Scribe("Ann")
    send(pub, FIRST_TRIES["other labels for the games"])
    assert send(pub, LISTED, replace=False).results == len(ROWS)
    assert rows(pub) == [(place, name, 2 * points) for place, name, points in TABLE]


def test_a_latecomer_or_a_further_game_is_simply_added(db):
    pub, day = Scribe("Ann"), date(2026, 3, 13)
    send(pub, LISTED)
    assert send(pub, [HEAD, [day, "Di", 12]]).results == 1
    assert send(pub, [[*HEAD, "game"], [day, "Ann", 12, 2], [day, "Bob", 1, 2]]).games == 1


def test_mending_one_night_keeps_the_others_with_their_season_and_teams(db):
    pub = Scribe("Ann")
    slipped = [*MISSPELT[:4], *ROWS[4:]]
    send(pub, [[*HEAD, "team"], *([*row, "Reds"] for row in slipped)], season="Old", best="high")
    send(pub, [HEAD, *NEXT_WEEK])
    assert send(pub, LISTED[:5], replace=True).replaced == [1]

    clean = Scribe("Ann")
    send(clean, LISTED, best="high")
    assert (rows(pub, 2), len(rows(pub))) == (rows(clean), 2)
    assert [pub.table.players[each].name for each in sorted(pub.league(2).season.teams)] == [
        "Ann",
        "Zoë",
        "Cy",
        "Bob",
    ]
    assert audit(pub.id) == []


def test_a_replacement_can_move_results_to_another_season(db):
    pub = Scribe("Ann")
    send(pub, [*LISTED, *NEXT_WEEK])
    send(pub, LISTED, season="Old", replace=True)
    assert (rows(pub, 2), rows(pub)) == (TABLE, [(1, "Zoë", 2), (2, "Bob", 1)])


def test_a_match_holds_until_it_is_undone_and_is_erased_with_the_name(db):
    pub = Scribe("Ann", "Robert")
    assert send(pub, LISTED, {"names": {"Bob": "Robert"}}).new_players == ["Zoë", "Cy"]
    assert send(pub, [HEAD, *NEXT_WEEK]).new_players == []
    assert rows(pub)[1] == (2, "Robert", 8.5)
    later = [HEAD, *([date(2026, 5, 1), *row[1:]] for row in NEXT_WEEK)]
    plan = plan_for(pub.id, pub.stored, reading(as_csv(later), {"names": {"Bob": "Bob"}}), Choices())
    assert plan.additions.new_players == ["Bob"]
    pub.command("p1", "forget", player="p2")
    assert "Bob" not in str([*pub.row.commits.values(), *pub.row.imports.values(), pub.row.snapshot])
