"""A short storm, and proof that its verdict can go against the servers."""

from copy import deepcopy

import pytest

from tests.faults import backups, verdict
from tests.faults.storm import Storm
from tests.support.processes import wait_until

BLOWS = [
    ["a server killed"],
    ["Redis killed"],
    ["PostgreSQL killed"],
    ["disk full"],
    ["Redis hung", "PostgreSQL hung"],
    ["an upgrade killed"],
    ["a backup's disk full"],
    ["a server killed backing up"],
    ["both servers killed", "Redis killed", "PostgreSQL killed"],
]


@pytest.fixture(scope="module")
def site_settings(tmp_path_factory):
    return backups.settings(tmp_path_factory.mktemp("stick"))


@pytest.fixture(scope="module")
def storm(module_site):
    site = module_site
    with Storm([site.one, site.two], site.postgres, site.redis, seed=1) as storm:
        for blow in BLOWS:
            storm.strike(blow)
        wait_until(lambda: any(phone.diary.counts["races"] for phone in storm.phones), "a race")
        storm.finish()
    return storm


@pytest.fixture
def evidence(storm):
    """A phone's diary, its table's log, and the version of a roll of its own that it was shown."""
    phone = max(storm.tables[0][1:], key=lambda guest: len(guest.diary.acknowledged))
    diary = deepcopy(phone.diary)
    rolls = {min(at) for key, at in diary.acknowledged.items() if diary.sent[key]["type"] == "roll"}
    version = next(version for version, _ in diary.seen if version in rolls)
    return diary, verdict.stored_log(storm.servers[0], phone.code), version


def test_whatever_fails_nothing_is_lost_or_repeated_and_the_books_hold(storm):
    report = storm.judge()
    assert report.problems == []
    assert report.faults == sum(map(len, BLOWS))
    assert report.counts["games"] >= len(storm.tables)
    assert all(report.counts[met] for met in ("acknowledged", "payouts", "clocks run out"))


def test_the_verdict_finds_a_lost_move(evidence):
    diary, log, version = evidence
    del log[version]
    assert any("acknowledged" in problem for problem in verdict.lost(diary, log))


def test_the_verdict_finds_a_roll_that_changed_after_it_was_shown(evidence):
    diary, log, version = evidence
    next(event for event in log[version].events if event["type"] == "rolled")["dice"][0] += 1
    assert any("shown" in problem for problem in verdict.lost(diary, log))


def test_the_verdict_finds_a_move_made_twice_or_despite_a_refusal(evidence):
    diary, log, version = evidence
    log[max(log) + 1] = log[version]
    diary.refused.add(log[version].command)
    assert {problem.split()[0] for problem in verdict.repeated(diary, log)} == {"Twice:", "Refused,"}


def test_the_verdict_finds_a_traceback():
    assert list(verdict.tracebacks("ERROR games It failed.\nTraceback (most recent call last):\n"))


def test_the_verdict_finds_a_pool_paid_twice(storm, evidence):
    _, log, _ = evidence
    log[max(log) + 1] = verdict.Commit(None, verdict.events_in(log, "paid_out")[-1:], "")
    assert list(verdict.unbalanced(storm.tables[0][0].state, log))


def test_the_newest_backup_brings_everything_back_and_the_oldest_restores_too(storm):
    report = storm.judge_backups(most=1)
    assert (report.problems, report.counts["backups restored"]) == ([], 1)
