"""Reading a file in the test's own process, and answering its questions as the page does."""

from datetime import date
from pathlib import Path

from pydantic import TypeAdapter

from games.imports.sheets.job import Request
from games.imports.sheets.mapping import SheetMapping
from games.imports.sheets.reading import read
from tests.book.files import SEASON

TODAY = date(2026, 4, 10)
SHEETS = Path(__file__).with_name("sheets")
GAMES = {(day, "1"): scores for day, scores in SEASON.items()}
MAPPING = TypeAdapter(SheetMapping)


def reading(data, mapping=None, **request):
    data = data.encode() if isinstance(data, str) else data
    return read(data, Request(TODAY, MAPPING.validate_python(mapping or {}), **request))


def results(data, *answers, **mapping):
    """Each answer is the start of an option's label, or a list of the one value to type."""
    for answer in answers:
        question = reading(data, mapping).question
        assert question, f"Nothing was asked for {answer!r}."
        answered(mapping, _changes(question, answer))
    found = reading(data, mapping)
    if found.question:
        raise found.question
    return found.results


def answered(mapping, changes):
    for path, value in changes:
        place = mapping
        for step in path[:-1]:
            place = place.setdefault(step, {})
        place[path[-1]] = value


def _changes(question, answer):
    if isinstance(answer, list):
        assert question.blank, f"Nothing can be typed for: {question}"
        return [(question.blank.path, *answer)]
    options = {option.label % option.values: option.changes for option in question.options}
    chosen = [changes for label, changes in options.items() if label.startswith(answer)]
    assert chosen, f"{question} offers only {list(options)}."
    return chosen[0]
