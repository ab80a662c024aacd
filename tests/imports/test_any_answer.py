"""Whatever is in the cells and whatever the owner taps, reading ends in results, a question or a refusal."""

import random
from typing import get_args

from games.imports.sheets.mapping import Role
from tests.imports.reader import answered, reading
from tests.imports.test_layouts import TWO_GAMES, WAYS

TRIES = 600
ODD_CELLS = [
    "",
    "-",
    '"',
    "Total",
    "Name",
    "Wk 2",
    "13/03",
    "31/02/2026",
    "46094",
    "#N/A",
    "1",
    "2.5",
    "Team",
    "Game 2",
]
TYPED = {"date": "2026-03-06", "number": 2026, "text": "2026-03-06"}
SHEETS = [text if isinstance(text, str) else text.decode("latin-1") for text in (WAYS | TWO_GAMES).values()]
SHEETS = [text for text in SHEETS if "," in text and "\0" not in text]


def spoilt(chance):
    rows = [line.split(",") for line in chance.choice(SHEETS).splitlines()]
    for _ in range(chance.randrange(5)):
        row = chance.choice(rows)
        row[chance.randrange(len(row))] = chance.choice(ODD_CELLS)
    lines = {
        chance.choice("ABCDEF1234569"): chance.choice(get_args(Role)) for _ in range(chance.randrange(3))
    }
    return "\n".join(map(",".join, rows)), {"tabs": {"": {"lines": lines}}}


def test_each_tap_on_an_answer_moves_on_to_another_question_or_to_results():
    for seed in range(TRIES):
        chance = random.Random(seed)
        text, mapping = spoilt(chance)
        question = reading(text, mapping, for_page=True).question
        for _ in range(4):
            if not (question and (question.options or question.blank)):
                break
            before = repr(mapping)
            if question.options:
                answered(mapping, chance.choice(question.options).changes)
                assert repr(mapping) != before, (seed, str(question))
            else:
                answered(mapping, [(question.blank.path, TYPED[question.blank.kind])])
            question = reading(text, mapping, for_page=True).question
