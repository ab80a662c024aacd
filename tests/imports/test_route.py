import csv
import io
import json
from datetime import UTC, date, datetime, timedelta
from urllib.parse import urlencode

import pytest

from games.engine.errors import Invalid
from games.imports.sheets import grid
from games.storage.audit import audit
from games.storage.prune import prune
from tests.book.files import ACROSS, LISTED, UNTIDY, as_csv, as_xlsx
from tests.book.scribe import Scribe
from tests.imports.reader import SHEETS
from tests.support.client import Client, call, fetch, open_table
from tests.support.server import Server

TABLE = [(1, "Bob", 7.5), (2, "Zoë", 7), (3, "Ann", 6), (4, "Cy", 5.5)]
NEXT_WEEK = [[date(2026, 4, 3), "Zoë", 1], [date(2026, 4, 3), "Bob", 2]]


def rows(pub, season=None):
    return [(line.place, player.name, line.points) for player, line in pub.league(season).rows]


def send(player, data, query=""):
    path = f"/tables/{player.code}/results?{query}"
    return call(player.server, path, data, token=player.token, headers={"Content-Type": "text/csv"})


def mapped(**mapping):
    return urlencode({"mapping": json.dumps(mapping)})


def league(player):
    found = call(player.server, f"/tables/{player.code}/league").json
    return [(row["place"], row["name"], row["points"]) for row in found["rows"]]


def test_a_season_is_previewed_stored_once_and_counted_by_its_best_nights(server):
    [ann] = open_table(server, "Ann")
    new = {"games": 3, "results": 11, "new_players": ["Zoë", "Bob", "Cy"]}
    assert new.items() <= send(ann, UNTIDY, "dry_run=true").json.items()
    assert call(server, f"/tables/{ann.code}").json["version"] == ann.version
    assert new.items() <= send(ann, UNTIDY).json.items()
    assert {"games": 0, "results": 0, "new_players": []}.items() <= send(ann, as_xlsx(A=ACROSS)).json.items()
    assert league(ann) == TABLE
    ann.do("change_season", season=1, name="Spring", best_nights=2)
    assert league(ann) == [(1, "Zoë", 7), (2, "Bob", 6.5), (3, "Ann", 4.5), (3, "Cy", 4.5)]
    assert [(p["status"], p["phone"], p["balance"]) for p in ann.state["players"][1:]] == [
        ("sitting_out", False, 0)
    ] * 3
    assert [event["games"] for event in ann.events if event["type"] == "results_imported"] == [[]]


def test_a_refused_file_stores_nothing(server):
    ann, bob = open_table(server, "Ann", "Bob")
    version = call(server, f"/tables/{ann.code}").json["version"]
    refusals = [
        send(bob, as_csv(LISTED)),
        call(server, f"/tables/{ann.code}/results", as_csv(LISTED)),
        send(ann, as_csv([*LISTED, ["2026-04-03", "Di", "won"]])),
        send(ann, as_csv(LISTED), "dates=ymd"),
        send(ann, as_csv(LISTED).ljust(100_000, b"\n"), "best=middling"),
        send(ann, as_csv(LISTED), "season=2"),
        send(ann, bytes(grid.MOST_BYTES + 1)),
    ]
    codes = ["not_host", "unauthorized", "invalid", "invalid", "invalid", "not_found", "too_large"]
    assert [each.code for each in refusals] == codes
    assert "Row 13: “won”" in refusals[2].json["message"]
    assert call(server, f"/tables/{ann.code}").json["version"] == version


def test_a_question_is_a_refusal_until_a_mapping_answers_it(server):
    [ann] = open_table(server, "Ann")
    weeks = (SHEETS / "week-numbers.csv").read_bytes()
    refused = send(ann, weeks)
    assert (refused.status, refused.code) == (400, "invalid")
    assert refused.json["message"].endswith("What was the date of week 1? (Cell B1.)")
    question = send(ann, weeks, "preview=true").json["preview"]["question"]
    assert (question["cell"], question["typed"]["path"]) == ("B1", ["first_week"])
    answered = mapped(first_week="2026-03-13")
    shown = send(ann, weeks, f"preview=true&season=1&{answered}").json["preview"]["league"]
    assert ([tuple(row.values()) for row in shown], league(ann)) == (TABLE, [])
    assert send(ann, weeks, answered).json["dates"] == ["2026-03-13", "2026-03-27"]
    assert league(ann) == TABLE


@pytest.mark.parametrize(
    ("query", "says"),
    [
        ("mapping=%7B", "mapping"),
        (mapped(colour="red"), "mapping.colour"),
        (mapped(tabs={"": {"lines": {"B": "sums"}}}), "lines.B"),
        (mapped(tabs={"": {"cells": {"ZZ9": "4"}}}), "ZZ9"),
        (mapped(encoding="rot13"), "mapping.encoding"),
        (mapped(names={"Bob": "x" * 40}), "is not a name"),
        (f"recall=true&{mapped(year=2026)}", "not both"),
    ],
)
def test_a_bad_mapping_is_refused_with_its_fault(server, query, says):
    refused = send(*open_table(server, "Ann"), as_csv(LISTED), query)
    assert (refused.code, says in refused.json["message"]) == ("invalid", True)


def test_a_mapping_is_recalled_for_a_longer_sheet_and_keeps_no_name_once_it_is_erased(server):
    ann, _robert = open_table(server, "Ann", "Robert")
    first = (
        b"Name,Wk 1,Wk 2,Raffle 1\nAnn,12,5,3\nBobby,12,9,1\nCy,20,Spain,2\nLandlord,1,2,3\nPints,31,8,9\n"
    )
    longer = b"Name,Wk 1,Wk 2,Wk 3,Raffle 1\nAnn,12,5,15,3\nBobby,12,9,3,1\nCy,20,Spain,15,2\nDi,,,30,1\n"
    longer += b"Landlord,1,2,3,3\nPints,31,8,4,9\n"
    mapping = mapped(
        first_week="2026-03-13",
        names={"Bobby": "Robert", "Pints": None},
        scores={"Spain": None},
        tabs={"": {"lines": {"D": "left_out", "5": "left_out"}}},
    )
    assert send(ann, first, mapping).json["new_players"] == ["Cy"]
    assert send(ann, longer).code == "invalid"
    shown = send(ann, longer, "recall=true&preview=true").json["preview"]
    assert (shown["recalled"], shown["matched"]) == (True, {"Bobby": "Robert"})
    added = send(ann, longer, "recall=true").json
    assert (added["results"], added["known"], added["new_players"]) == (4, 5, ["Di"])
    assert added["dates"] == ["2026-03-13", "2026-03-27"]

    next_season = send(ann, first.replace(b"12", b"17"), "recall=true&preview=true").json["preview"]
    assert "date of week 1" in next_season["question"]["text"]
    ann.do("forget", player="p2")
    assert send(ann, longer, "recall=true&replace=false&dry_run=true").json["new_players"] == ["Bobby"]


def test_last_years_file_is_proposed_as_a_past_season_and_then_belongs_to_it(server):
    def night(days_ago):
        return as_csv([LISTED[0], *([today - timedelta(days_ago), *row[1:]] for row in NEXT_WEEK)])

    def proposed(data):
        return send(ann, data, "preview=true").json["preview"]["season"]

    [ann], today = open_table(server, "Ann"), datetime.now(UTC).date()
    assert (proposed(night(7)), proposed(night(400))) == (1, None)
    send(ann, night(7))
    send(ann, night(400), "past_season=Old")
    assert [proposed(night(days)) for days in (0, 14, 200, 393, 400)] == [1, 1, None, 2, 2]


def test_imported_names_stay_text(server):
    [ann] = open_table(server, "Ann")
    text = "date,name,score,team\n2026-03-13,=1+1,3,@A1\n2026-03-13,<b>Al</b>,4,<b>Reds"
    assert send(ann, text.encode().ljust(100_000, b"\n")).status == 200
    sheet = csv.DictReader(io.StringIO(call(server, f"/tables/{ann.code}/league.csv").text))
    assert [(row["name"], row["team"]) for row in sheet] == [("'=1+1", "'@A1"), ("<b>Al</b>", "<b>Reds")]
    for page in ("", "/league", "/league?night=2026-03-13"):
        html = fetch(server, f"/t/{ann.code}/book{page}").text
        assert "&lt;b&gt;Al" in html
        assert "<b>" not in html


def test_a_longer_sheet_adds_what_is_new_and_mends_what_changed_until_it_is_taken_back(db):
    pub = Scribe("Ann")
    pub.import_results(as_csv(LISTED))
    mended = [[day, name, 1 if score == 20 else score] for day, name, score in LISTED]
    found = pub.import_results(as_csv(mended + NEXT_WEEK))
    assert (found.games, found.results, found.mended, found.known, found.new_players) == (1, 2, 1, 10, [])
    assert [(each.name, each.was, each.score) for each in found.shown if each.was] == [("Cy", 20, 1)]
    assert rows(pub) == [(1, "Cy", 8.5), (2, "Zoë", 8), (3, "Bob", 7.5), (4, "Ann", 5)]
    pub.command("p1", "take_back_import", number=2)
    assert rows(pub) == TABLE


def test_taking_an_import_back_takes_its_names_and_teams_unless_they_are_in_use(db):
    pub = Scribe("Ann")
    pub.command("p1", "set_team", player="p1", team="Blues")
    data = as_csv([[*LISTED[0], "team"], *([*row, "Reds"] for row in LISTED[1:])])
    pub.import_results(data)
    pub.command("p1", "sit_in", player="p2")
    pub.command("p1", "take_back_import", number=1)
    assert [p.name for p in pub.table.players.values() if p.is_member] == ["Ann", "Zoë"]
    assert (rows(pub), pub.league().season.teams) == ([], {"p1": "Blues"})
    assert pub.import_results(data).new_players == ["Bob", "Cy"]
    assert (rows(pub), len(pub.table.players), audit(pub.id)) == (TABLE, 4, [])


def test_the_sheets_names_still_lead_to_people_who_were_renamed_or_merged(db):
    pub = Scribe("Ann", "Robert")
    pub.import_results(as_csv(LISTED))
    pub.command("p1", "rename", player="p3", name="Zo")
    pub.merge("p4", "p2")
    found = pub.import_results(as_csv(LISTED + NEXT_WEEK))
    assert (found.results, found.new_players) == (2, [])
    assert rows(pub)[:2] == [(1, "Zo", 9), (2, "Robert", 8.5)]


@pytest.mark.parametrize("freed_by", [("remove", {}), ("rename", {"name": "Robert"})])
def test_results_are_not_added_again_for_the_next_person_with_a_name(db, freed_by):
    pub = Scribe("Ann")
    pub.import_results(as_csv(LISTED))
    pub.command("p1", freed_by[0], player="p3", **freed_by[1])
    pub.command("p1", "add_player", name="Bob")
    found = pub.import_results(as_csv(LISTED + NEXT_WEEK))
    assert (found.results, found.known) == (2, 11)
    points = {player.ref: line.points for player, line in pub.league().rows}
    assert points == {"p1": 6, "p2": 9, "p3": 7.5, "p4": 5.5, "p5": 1}


def test_an_imported_name_can_be_erased_from_the_log(db):
    pub = Scribe("Ann")
    pub.import_results(as_csv(LISTED))
    pub.command("p1", "forget", player="p3")
    assert (rows(pub)[0], audit(pub.id)) == ((1, "#3", 7.5), [])
    assert "Bob" not in str(list(pub.row.commits.values()) + list(pub.row.imports.values()))


def test_last_years_sheet_can_be_a_season_of_its_own_where_the_highest_wins(db):
    pub = Scribe("Ann", "Bob")
    pub.round(p1=[1], p2=[2])
    pub.import_results(as_csv([LISTED[0], *NEXT_WEEK]), "Last year", "high")
    pub.round(p1=[1], p2=[2])
    assert (rows(pub), rows(pub, 2)) == ([(1, "Ann", 4), (2, "Bob", 2)], [(1, "Bob", 2), (2, "Zoë", 1)])
    pub.command("p1", "start_season", name="Next year")
    assert (pub.league().season.number, rows(pub)) == (3, [])


def test_a_person_is_not_taken_for_a_computer_of_the_same_name(db):
    pub = Scribe("Ann", real_dice=False)
    pub.add_computer("easy")
    with pytest.raises(Invalid, match="“EASY” is a computer"):
        pub.import_results(b"date,name,score\n2026-03-13,EASY,3")


def test_imported_results_keep_a_table_from_being_pruned_until_they_are_taken_back(db):
    pub = Scribe("Ann", hours_ago=24 * 400)
    pub.import_results(as_csv(LISTED))
    assert (pub.row.imports.count(), prune(30)) == (1, 0)
    pub.command("p1", "take_back_import", number=1)
    assert prune(30) == 1


def test_a_club_comes_back_from_a_backup_with_its_seasons_teams_imports_and_claims(start_server, tmp_path):
    def seasons(server):
        return [call(server, f"/tables/{ann.code}/league?season={number}").json for number in (1, 2)]

    [ann] = open_table(old := start_server(), "Ann")
    send(ann, as_csv(LISTED))
    ann.do("set_team", player="p3", team="Reds")
    ann.do("start_season", name="Spring", best_nights=2)
    send(ann, as_csv([LISTED[0], *NEXT_WEEK]))
    ann.do("forget", player="p4")
    claimed = call(old, f"/tables/{ann.code}/claims", {"pass": ann.do("seat_pass", player="p3")["pass"]}).json
    before = seasons(old)
    assert [len(each["rows"]) for each in before] == [4, 2]
    assert before[0]["teams"][0]["name"] == "Reds"

    new = Server(tmp_path)
    assert old.run("backup", tmp_path / "club.shutbox").returncode == 0
    assert new.run("restore", tmp_path / "club.shutbox").returncode == 0
    with new:
        assert seasons(new) == before
        assert Client(new, **claimed).you == ["p3"]
        owner = Client(new, ann.code, token=ann.token)
        owner.do("take_back_import", number=2)
        assert [each["rows"] for each in seasons(new)] == [before[0]["rows"], []]
        assert new.run("audit").returncode == 0


def test_the_headings_in_an_answer_are_listed_as_the_language_lists_them(server):
    [ann] = open_table(server, "Ann")
    sheet = b"date,name,Round 1,Round 2,Total\n2026-03-13,Al,4,5,9"
    question = send(ann, sheet, "preview=true").json["preview"]["question"]
    assert "A game each: Round 1 and Round 2" in [option["label"] for option in question["options"]]
