"""A reader that fails: past a limit the file is refused, and otherwise the fault is ours and is logged."""

import asyncio

import pytest

from games import workers
from games.engine.errors import Refusal
from games.imports import importing
from games.imports.sheets.job import Request
from tests.book.files import LISTED, as_csv, as_xlsx
from tests.imports.reader import GAMES, TODAY


@pytest.fixture
def read(monkeypatch):
    pools = []

    def read(data, task=importing.TASK, seconds=60, megabytes=importing.MEGABYTES):
        pools.append(workers.WorkerPool(workers=1, seconds=seconds, megabytes=megabytes))
        monkeypatch.setattr(importing, "READERS", pools[-1])
        monkeypatch.setattr(importing, "TASK", task)
        return asyncio.run(importing.in_a_worker(data, Request(TODAY), "table"))

    yield read
    for pool in pools:
        pool.close()


def test_a_worker_hands_back_results_questions_and_refusals(read):
    assert read(as_xlsx(Season=LISTED)).results.games == GAMES
    question = read(b"date,name,score\n03/04/2026,Al,1").question
    assert (question.cell.address, len(question.options)) == ("A2", 2)
    with pytest.raises(Refusal, match="cannot be read"):
        read(as_xlsx(Season=LISTED)[:500])


@pytest.mark.parametrize("limit", [{"seconds": 0.01}, {"megabytes": 5}])
def test_a_file_that_takes_too_much_is_refused_and_nothing_is_logged(read, limit, caplog):
    with pytest.raises(Refusal, match="too much to read") as refused:
        read(as_csv(LISTED) + b"2026-04-03,Al,1\n" * 99_000, **limit)
    assert (refused.value.code, caplog.messages) == ("too_large", [])


@pytest.mark.parametrize(
    ("task", "logged"), [("operator:truediv", "TypeError"), ("tests.imports.killed:read", "Crashed")]
)
def test_a_reader_that_has_a_bug_or_is_killed_does_not_blame_the_file(read, task, logged, caplog):
    with pytest.raises(Refusal, match="a fault of ours") as refused:
        read(as_csv(LISTED), task)
    assert refused.value.code == "unavailable"
    assert logged in caplog.text
