"""Holding what the phones were told against what the database kept."""

import json
import re
import sqlite3
from collections import Counter
from contextlib import closing
from typing import NamedTuple

import psycopg

from games.engine.errors import Invalid
from games.protocol.verification import read_record, verify
from tests.support.client import call

EVENT_OF = {"roll": "rolled", "shut": "shut", "start": "game_started", "correct": "transferred"}


class Commit(NamedTuple):
    command: str | None
    events: list
    seed: str


def query(server, sql, *values):
    """Straight from the server's database, past all of its code."""
    if url := server.env.get("DATABASE_URL"):
        with psycopg.connect(url) as connection:
            return connection.execute(sql.replace("?", "%s"), values).fetchall()
    [path] = server.data_dir.glob("*.sqlite3")
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql, values).fetchall()


def stored_log(server, code):
    """A table's commits, by version."""
    rows = query(
        server,
        "SELECT version, command, events, seed FROM games_commit"
        " JOIN games_table ON games_table.id = table_id WHERE code = ? ORDER BY version",
        code,
    )
    return {version: Commit(command, json.loads(events), seed) for version, command, events, seed in rows}


def events_in(log, kind):
    return [event for commit in log.values() for event in commit.events if event["type"] == kind]


def lost(diary, log):
    """Whatever a phone was promised or shown that the log does not have."""
    for key, versions in diary.acknowledged.items():
        for version in versions:
            commit = log.get(version)
            if not commit or commit.command != key or not _carries_out(diary.sent[key], commit.events):
                yield f"Lost: {diary.sent[key]} was acknowledged as version {version}, which is {commit}."
    for version, events in diary.seen:
        if version not in log or log[version].events != events:
            yield f"Lost: version {version} was shown as {events}, and is stored as {log.get(version)}."


def _carries_out(command, events):
    event = next((event for event in events if event["type"] == EVENT_OF[command["type"]]), None)
    match command["type"]:
        case _ if event is None:
            return False
        case "roll":
            return len(event["dice"]) == command["dice"]
        case "shut":
            return sorted(event["tiles"]) == sorted(command["tiles"])
        case "correct":
            return (event["note"], event["entries"][1]["amount"]) == (command["note"], command["amount"])
    return True


def repeated(diary, log):
    """Whatever took effect twice, or in spite of a refusal."""
    stored = [commit.command for commit in log.values() if commit.command in diary.sent]
    steps = Counter(diary.sent[key]["step"] for key in stored if "step" in diary.sent[key])
    notes = Counter(event["note"] for event in events_in(log, "transferred") if event["note"] in diary.sent)
    for what, counts in {"step": steps, "correction": notes, "command": Counter(stored)}.items():
        yield from (f"Twice: {what} {key} took effect {n} times." for key, n in counts.items() if n > 1)
    yield from (f"Refused, yet stored: {diary.sent[key]}." for key in diary.refused.intersection(stored))


def unbalanced(state, log):
    """The balances on a phone's screen must be the sum of the log's entries, and come to nothing."""
    balances = Counter()
    for commit in log.values():
        for entry in (entry for event in commit.events for entry in event.get("entries", ())):
            balances[entry["player"]] += entry["amount"]
    shown = Counter({player["id"]: player["balance"] for player in state["players"]})
    if shown != balances or shown.total() + state["pool"]:
        yield f"Unbalanced: a phone shows {shown} and a pool of {state['pool']}; the log has {balances}."


def unverified(server, code, log):
    """The checks of `shutbox verify`, which play every game again from its seed."""
    for number in range(1, len(events_in(log, "game_ended")) + 1):
        try:
            verify(read_record(call(server, f"/tables/{code}/games/{number}").text.encode()))
        except Invalid as fault:
            yield f"The record of game {number} at {code} fails: {fault}"


def tracebacks(log):
    """An outage is expected, and is worth a line. A traceback means that something did not expect it."""
    causes = Counter(re.findall(r"\] ([^\n]*)\nTraceback", log))
    if count := log.count("Traceback"):
        yield f"A server logged {count} tracebacks, after these lines: {dict(causes)}"


def unaudited(server):
    audit = server.run("audit")
    if audit.returncode:
        yield f"The audit fails: {audit.stdout}{audit.stderr}"
