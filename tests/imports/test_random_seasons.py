"""Random seasons in random layouts. Each gives the true results or a question, and never other results."""

import csv
import io
import random
from collections import Counter
from datetime import date, timedelta

import pytest

from tests.book.files import as_xlsx
from tests.imports.reader import reading

SEASONS = 400
PEOPLE = [
    "Ann",
    "Bob",
    "Cy",
    "Zoë",
    "Max",
    "May",
    "George Best",
    "O'Neil",
    "Di",
    "Иван",
    "Lee, Jo",
    "Player 9",
]
TITLES = [["Friday league"], ["Season", 2026], ["Updated", "01/04/2026"], ["Stake", "£2", "a head"], []]
NOTES = [["Ask Dave about the cup"], ["Notes", "snow"], ['"Best night yet'], ["Next game 03/04/2027"], []]
DATE_FORMATS = [
    "%Y-%m-%d",
    "%d/%m/%Y",
    "%m/%d/%y",
    "%d.%m.%y",
    "%d %b %Y",
    "%a %d %B %Y",
    "%d-%b",
    "%y-%m-%d",
]
# Some of each summary's labels are in none of the importer's lists of words.
SUMMARIES = [
    (["Total", "Weekly total", "Somme", "Yhteensä", "All", ""], sum),
    (["Players", "Played", "Heads"], len),
    (["Best score", "Lowest", "To beat"], min),
    (["Worst", "Booby"], max),
    (["Average", "Moyenne", "Par"], lambda scores: round(sum(scores) / len(scores))),
    (["Pot", "Kitty", "Takings"], lambda scores: 2 * len(scores)),
]


class Season:
    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        self.people = chance.sample(PEOPLE, chance.randint(4, 8))
        first, self.per_night = date(2025, 1, 3) + timedelta(chance.randrange(330)), chance.choice([1, 1, 2])
        self.days = [first + timedelta(weeks=week) for week in range(chance.randint(3, 9))]
        self.games = {}
        for day in self.days:
            there = set(chance.sample(self.people, len(self.people) - chance.choice([0, 0, 1])))
            for game in range(1, self.per_night + 1):
                self.games[day, str(game)] = {n: chance.randrange(46) for n in self.people if n in there}
        chosen = chance.sample(SUMMARIES, chance.choice([0, 0, 1, 2]))
        self.summaries = [(chance.choice(labels), work_out) for labels, work_out in chosen]
        self.absent, self.once = chance.choice(["", "-", "abs", "DNP"]), chance.random() < 0.5
        self.format = chance.choice(DATE_FORMATS)

    def day(self, day):
        return day.strftime(self.format)

    def figures(self, scores):
        return [(label, work_out(list(scores.values()))) for label, work_out in self.summaries]

    def across(self):
        corner, total = (
            self.chance.choice(["Name", "Player", ""]),
            self.chance.choice([None, "Total", "", "Tally"]),
        )
        heads = ["" if self.once and game != "1" else self.day(day) for day, game in self.games]
        rows = [[corner, *heads] + [total] * (total is not None)]
        for name in self.people:
            scores = [each.get(name, self.absent) for each in self.games.values()]
            rows.append([name, *scores] + [sum(x for x in scores if x != self.absent)] * (total is not None))
        figures = zip(*map(self.figures, self.games.values()), strict=True)
        return rows + [[each[0][0], *(value for _label, value in each)] for each in figures]

    def down(self):
        rows = self.across()
        rows[0][0] = self.chance.choice(["Date", ""])
        return [[row[n] if n < len(row) else "" for row in rows] for n in range(len(rows[0]))]

    def listed(self):
        words = [
            ["Date", "Game Date"],
            ["Game"],
            ["Name", "Player Name"],
            ["Score", "Points", "Left"],
            ["Total"],
        ]
        rows, so_far, mark = (
            [[self.chance.choice(each) for each in words]],
            Counter(),
            self.chance.choice(["", '"']),
        )
        for (day, game), scores in self.games.items():
            so_far.update(scores)
            for place, (name, score) in enumerate([*scores.items(), *self.figures(scores)]):
                when = mark if self.once and place else self.day(day)
                rows.append([when, game, name, score, so_far.get(name, "")])
        columns = [0, 2, 3] + [1] * (self.per_night > 1) + [4] * self.chance.randrange(2)
        self.chance.shuffle(columns)
        return [[row[column] for column in columns] for row in rows]

    def in_blocks(self):
        rows = []
        for (day, game), scores in self.games.items():
            rows += [[], [self.day(day)]] if game == "1" else []
            rows += [[f"Game {game}"]] * (self.per_night > 1 and game != "1")
            rows += [["Name", "Score"]] * self.once + [*map(list, [*scores.items(), *self.figures(scores)])]
        return rows

    def saved(self):
        chance = self.chance
        rows = chance.choice([self.across, self.down, self.listed, self.in_blocks])()
        rows = [
            *chance.sample(TITLES, chance.randrange(3)),
            *rows,
            [],
            *chance.sample(NOTES, chance.randrange(3)),
        ]
        margin = [""] * chance.choice([0, 0, 1])
        rows = [margin + row for row in rows]
        if chance.random() < 0.1:
            return as_xlsx(Fixtures=[["Pub", *self.days], ["Swan", "home"]], Scores=rows)
        text = io.StringIO()
        csv.writer(text, delimiter=chance.choice(",;\t")).writerows(rows)
        return text.getvalue().encode(chance.choice(["utf-8", "utf-8-sig", "utf-16"]))

    def answers(self):
        """All that an owner would say, if asked."""
        order = {"%m": "mdy", "%y": "ymd"}.get(self.format[:2], "dmy")
        names = {label: None for label, _work_out in self.summaries if label}
        return {"dates": order, "year": self.days[0].year, "names": names}


def in_order(games):
    return [(day, scores) for (day, _game), scores in sorted(games.items())]


@pytest.mark.parametrize("told", [False, True], ids=["unaided", "told the dates and labels"])
def test_a_season_is_read_truly_or_asked_about(told):
    read = 0
    for seed in range(SEASONS):
        season = Season(seed)
        found = reading(season.saved(), season.answers() if told else {})
        if found.results:
            assert in_order(found.results.games) == in_order(season.games), seed
            read += 1
    # Asking about every sheet would pass otherwise.
    assert read > SEASONS * (0.7 if told else 0.35)
