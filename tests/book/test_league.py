"""The league as the book has it, against a plain recomputation from what was played."""

import random
from collections import defaultdict
from datetime import date, timedelta
from fractions import Fraction

import pytest

from games.book.league.seasons import League
from games.book.people import People
from games.engine.table import seating
from games.storage.audit import audit
from tests.book.files import as_csv
from tests.book.scribe import Scribe

pytestmark = pytest.mark.django_db

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"]
FORMATS = [
    {"kind": "rounds", "rounds": 2},
    {"kind": "totals", "rounds": 2},
    {"kind": "knockout", "limit": 9},
    {"kind": "race", "limit": 9},
    {"kind": "cup", "rounds": 1},
    {"kind": "tug"},
]


def ranked(nights, best_nights):
    """From each night's points by name, to each name's place, points and number of nights."""
    played = defaultdict(list)
    for night in nights:
        for name, points in night.items():
            played[name].append(points)
    totals = {name: sum(sorted(each, reverse=True)[:best_nights]) for name, each in played.items()}
    return {
        name: (1 + sum(other > total for other in totals.values()), float(total), len(played[name]))
        for name, total in totals.items()
    }


class Pub(Scribe):
    """Does things at random, and notes them in its own plain way."""

    def __init__(self, seed):
        super().__init__(*NAMES, hours_ago=24 * 400)
        self.random, self.night = random.Random(seed), 0
        self.games = []  # Season, night, and places by player.
        self.sheets = []  # Each import that stands: its number, season, sign and new scores.
        self.kept, self.best_nights, self.teams = {}, {1: None}, defaultdict(dict)
        self.season = 1

    def person(self, player):
        return self.person(self.kept[player]) if player in self.kept else player

    def people(self):
        return [p.id for p in self.table.players.values() if p.is_member and not p.level]

    def a_game(self):
        format_ = dict(self.random.choice(FORMATS))
        seats = self.random.sample(self.people(), min(len(self.people()), self.random.randint(1, 5)))
        if format_["kind"] == "tug":
            seats = self.people()[:2]
        elif len(seats) > 1:
            format_ |= {
                "play": self.random.choice(["turns", "together"]),
                "tie_break": self.random.random() < 0.5,
            }
        self.configure(format=format_)
        self.seat(seats)
        self.start(format_.get("limit"))
        while self.table.playing:
            if format_["kind"] == "tug":
                self.round(**dict.fromkeys(seats, ()))
            elif self.random.random() < 0.05:
                self.end()
            else:
                self.round(**{seat: [self.random.randint(3, 6)] for seat in seats})
        self.note_game()

    def a_game_with_a_computer(self):
        self.configure(real_dice=False)
        self.seat(self.random.sample(self.people(), self.random.randint(1, 2)))
        self.add_computer("easy")
        self.play_game()
        self.note_game()

    def seat(self, seats):
        for player in list(self.table.players.values()):
            if player.is_member and (player.status == "seated") != (player.id in seats):
                self.do(
                    seating.move(
                        self.table, player.id, "seated" if player.id in seats else "sitting_out", self.dice
                    )
                )

    def note_game(self):
        game = self.table.game
        places = {seat: place for seat, place in game.places.items() if not self.table.players[seat].level}
        if not game.end.early:
            self.games.append((self.season, self.night, places))

    def another_night(self):
        self.wait(24 * 7)
        self.night += 1

    def a_merge(self):
        if len(self.people()) > 3:
            spare, kept = self.random.sample(self.people()[1:], 2)
            self.merge(spare, kept)
            self.kept[spare] = kept
            for teams in self.teams.values():
                if team := teams.pop(spare, None):
                    teams.setdefault(kept, team)

    def a_team(self):
        player, team = (
            self.random.choice(self.people()),
            self.random.choice(["Reds", "Blues", "Greens", None]),
        )
        self.command("p1", "set_team", player=player, team=team)
        self.teams[self.season].pop(player, None)
        self.teams[self.season] |= {player: team} if team else {}

    def a_season(self):
        used = [season for season, *_ in self.games] + [season for _, season, *_ in self.sheets]
        if self.season in used:
            self.season += 1
            self.teams[self.season] = dict(self.teams[self.season - 1])
        self.best_nights[self.season] = self.random.choice([None, 1, 2])
        self.command("p1", "start_season", name="Spring", best_nights=self.best_nights[self.season])

    def an_import(self):
        season, sign = self.random.randint(1, self.season), self.random.choice([1, -1])
        scores = {
            (date(2020, 1, 1) + timedelta(self.random.randrange(3)), game, player): self.random.randrange(4)
            for game in (1, 2)
            for player in self.people()
        }
        rows = [[day, game, self.table.players[p].name, score] for (day, game, p), score in scores.items()]
        self.import_results(
            as_csv([["date", "game", "name", "score"], *rows]), season, ["", "low", "high"][sign]
        )
        held = self.imported()
        new = {key: x for key, x in scores.items() if held.get(key[:2], (0, 0, {}))[2].get(key[2]) != x}
        if new:
            self.sheets.append((self.table.league.last_import, season, sign, new))

    def a_taking_back(self):
        if self.sheets:
            number, *_ = self.sheets.pop(self.random.randrange(len(self.sheets)))
            self.command("p1", "take_back_import", number=number)

    def imported(self):
        games = {}
        for _, season, sign, scores in self.sheets:
            seen = set()
            for (day, game, player), score in scores.items():
                _, first_sign, held = games.setdefault((day, game), (season, sign, {}))
                key = day, game, (person := self.person(player))
                if key not in seen or score * first_sign < held[person] * first_sign:
                    held[person] = score
                seen.add(key)
        return games

    def recomputed(self, season):
        games = [(night, places) for each, night, places in self.games if each == season]
        for (day, _), (each, sign, scores) in self.imported().items():
            games += [(day, {person: sign * score for person, score in scores.items()})] * (each == season)
        nights = defaultdict(lambda: defaultdict(Fraction))
        for night, by_entry in games:
            people = {self.person(player) for player in by_entry}
            places = {
                one: min(x for player, x in by_entry.items() if self.person(player) == one) for one in people
            }
            for one in people if len(people) > 1 else ():
                for other in people:
                    level = Fraction(places[other] == places[one], 2)
                    nights[night][one] += 1 if other == one or places[other] > places[one] else level
        team_nights = []
        for night in nights.values():
            members = defaultdict(list)
            for person, points in night.items():
                members[self.teams[season].get(person)].append(points)
            team_nights.append({team: sum(each) / len(each) for team, each in members.items() if team})
        return ranked(nights.values(), self.best_nights[season]), ranked(
            team_nights, self.best_nights[season]
        )


STEPS = [
    *[Pub.a_game] * 5,
    *[Pub.another_night, Pub.a_team, Pub.an_import] * 2,
    *(Pub.a_game_with_a_computer, Pub.a_merge, Pub.a_season, Pub.a_taking_back),
]


@pytest.mark.parametrize("seed", range(8))
def test_the_league_agrees_with_a_plain_recomputation_after_every_step(seed):
    pub = Pub(seed)
    for _ in range(35):
        pub.random.choice(STEPS)(pub)
        for season in range(1, pub.season + 1):
            found = pub.league(season)
            sides = [line for _, line in found.rows], found.teams
            lines = tuple({x.key: (x.place, x.points, x.nights) for x in side} for side in sides)
            assert lines == pub.recomputed(season)
    assert pub.games
    assert audit(pub.row.id) == []


def test_each_row_has_its_place_before_the_latest_night():
    pub = Scribe("Ann", "Bob", hours_ago=200)
    pub.round(p1=[1], p2=[2])
    pub.wait(24)
    pub.do(seating.join(pub.table, "Cy", pub.dice, seated=True))
    pub.round(p1=[3], p2=[1], p3=[2])
    rows = [(who.name, x.place, x.points, x.before, x.latest) for who, x in pub.league().rows]
    assert rows == [("Bob", 1, 4, 2, 3), ("Ann", 2, 3, 1, 1), ("Cy", 3, 2, None, 2)]


def test_a_game_that_is_on_counts_for_the_season_in_which_it_ends():
    pub = Scribe("Ann", "Bob", format={"rounds": 2})
    for _ in range(3):
        pub.round(p1=[1], p2=[2])
    pub.command("p1", "start_season", name="Spring")
    pub.round(p1=[1], p2=[2])
    assert [pub.league(season).nights[0].games for season in (1, 2)] == [[1], [2]]


def test_no_page_speaks_of_a_league_until_one_is_asked_for(client):
    pub = Scribe("Ann", "Bob")
    pub.round(p1=[1], p2=[2])
    route = f"/api/v1/tables/{pub.row.code}/league"
    assert "League" not in client.get(f"/t/{pub.code}/book").text
    assert (client.get(route).json()["asked"], len(client.get(route).json()["rows"])) == (False, 2)
    pub.command("p1", "start_season", name="Spring")
    assert "League" in client.get(f"/t/{pub.code}/book").text
    assert client.get(route).json()["season"] == {"number": 2, "name": "Spring", "best_nights": None}
    assert client.get(f"{route}?season=3").json()["code"] == "not_found"


def test_a_closed_season_names_its_one_champion(client):
    pub = Scribe("Ann", "Bob")
    pub.command("p1", "start_season", name="Spring")
    pub.round(p1=[1], p2=[2])
    pub.command("p1", "start_season", name="Summer")
    assert "Champion: <bdi>Ann</bdi>" in client.get(f"/t/{pub.row.code}/book/league?season=1").text
    league = League(pub.row, People(pub.row))
    assert (league.closed(1), league.closed(2)) == ({"name": "Spring", "champions": ["Ann"]}, None)


def test_games_from_before_there_was_a_league_have_no_champion(client):
    pub = Scribe("Ann", "Bob")
    pub.round(p1=[1], p2=[2])
    pub.command("p1", "start_season", name="Spring")
    for query in ("", "?season=1"):
        assert "hampion" not in client.get(f"/t/{pub.row.code}/book/league{query}").text
    assert League(pub.row, People(pub.row)).closed(1) is None
