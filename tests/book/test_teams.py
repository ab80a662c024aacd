"""People pick their own teams only while that moves no points."""

import pytest

from games.engine.errors import Illegal, Invalid, NotHost
from games.engine.table import seating
from games.engine.table.league import may_pick_team, pick_team
from games.protocol import events as codec
from games.storage.audit import audit
from tests.book.scribe import Scribe
from tests.book.test_routes import read

pytestmark = pytest.mark.django_db


@pytest.fixture
def pub():
    pub = Scribe("Ann", "Bob", "Cy", format={"rounds": 1})
    pub.command("p1", "offer_teams", names=["Crown", "Swan"], open=True)
    return pub


def play(pub):
    pub.round(p1=[1], p2=[2], p3=[3])


def test_people_pick_for_themselves_among_the_teams_on_offer(pub):
    pub.command("p2", "set_team", team="Crown")
    pub.command("p2", "set_team", team="swan")
    assert pub.table.league.teams == {"p2": "Swan"}
    with pytest.raises(Illegal, match="no team called Anchor"):
        pub.command("p2", "set_team", team="Anchor")
    with pytest.raises(NotHost):
        pub.command("p2", "set_team", player="p3", team="Crown")
    pub.command("p1", "offer_teams", names=["Crown", "Swan"], open=False)
    with pytest.raises(NotHost):
        pub.command("p2", "set_team", team="Crown")


@pytest.mark.parametrize("names", [["Crown"], ["Crown", "crown "]])
def test_an_offer_needs_two_different_teams(pub, names):
    with pytest.raises(Invalid):
        pub.command("p1", "offer_teams", names=names, open=True)


@pytest.mark.parametrize("step", [Scribe.start, play])
@pytest.mark.parametrize(("player", "team"), [("p2", "Swan"), ("p2", None), ("p3", "Swan")])
def test_nobody_changes_leaves_or_picks_a_team_once_they_have_played(pub, step, player, team):
    pub.command("p2", "set_team", team="Crown")
    step(pub)
    with pytest.raises(Illegal, match="would move points"):
        pub.command(player, "set_team", team=team)
    pub.command("p1", "set_team", player=player, team=team)
    assert pub.table.league.teams.get(player) == team


def test_the_owners_choice_stands_until_they_clear_it(pub):
    pub.command("p1", "set_team", player="p2", team="Crown")
    assert not may_pick_team(pub.table, "p2")
    pub.command("p1", "set_team", player="p2", team=None)
    assert may_pick_team(pub.table, "p2")


def test_those_who_played_before_teams_were_offered_may_pick_once():
    pub = Scribe("Ann", "Bob", "Cy")
    play(pub)
    pub.start()
    pub.score([1])
    pub.command("p1", "offer_teams", names=["Crown", "Swan"], open=True)
    pub.command("p2", "set_team", team="Crown")
    assert not may_pick_team(pub.table, "p2")


def test_a_newcomer_picks_as_they_join(pub):
    pub.start()
    pub.do([*seating.join(pub.table, "Di", pub.dice, seated=True), *pick_team(pub.table, "p4", "Swan")])
    assert pub.table.league.teams == {"p4": "Swan"}


def test_teams_carry_over_to_a_new_season_where_people_may_pick_again(pub):
    pub.command("p2", "set_team", team="Crown")
    play(pub)
    pub.command("p1", "start_season", name="Spring")
    assert pub.league().season.teams == {"p2": "Crown"}
    pub.command("p2", "set_team", team="Swan")
    assert pub.league(1).season.teams == {"p2": "Crown"}
    assert audit(pub.row.id) == []


def test_a_season_in_a_released_log_starts_with_no_teams(pub):
    pub.command("p2", "set_team", team="Crown")
    play(pub)
    stored = '[{"number":2,"name":"Spring","best_nights":null,"type":"season_started"}]'
    assert pub.table.after(codec.decode(stored)).league.teams == {}


def test_each_seasons_file_has_its_own_name_and_its_teams(pub, client):
    pub.command("p2", "set_team", team="Crown")
    play(pub)
    pub.command("p1", "start_season", name="Été")
    play(pub)
    route = f"/api/v1/tables/{pub.row.code}/league.csv"
    names = [client.get(f"{route}?season={n}")["Content-Disposition"] for n in (1, 2)]
    assert [name.partition(pub.code)[2] for name in names] == [
        '-league-1.csv"',
        "-league-2-%C3%A9t%C3%A9.csv",
    ]
    rows = [(x["team"], x["team_place"], x["team_points"], x["season"]) for x in read(client, pub, "league")]
    assert rows == [("", "", "", "Été"), ("Crown", "1", "2.0", "Été"), ("", "", "", "Été")]
