"""Checking a game record that has been out of our hands."""

import json
from dataclasses import asdict

from charset_normalizer import from_bytes
from pydantic import ValidationError

from games import dice
from games.engine import events as ev
from games.engine.errors import Invalid
from games.engine.replay import Fault, first_fault
from games.protocol.record import FORMAT, FORMATS, Record

# What editors save JSON as. Only names are beyond ASCII, and no check depends on them.
ENCODINGS = ["utf8", "utf16", "utf-16le", "utf-16be", "utf32", "utf-32le", "utf-32be", "cp1252", "latin1"]


def read_record(content: bytes) -> Record:
    text = from_bytes(content, cp_isolation=ENCODINGS).best()
    try:
        found = json.loads(str(text), parse_float=_number)
    except json.JSONDecodeError as error:
        raise Invalid(f"It is not a game record: line {error.lineno} is not JSON ({error.msg}).") from None
    except (ValueError, RecursionError):
        raise Invalid("It is not a game record: it is not JSON text.") from None
    kind = found.get("format") if isinstance(found, dict) else None
    if not isinstance(kind, str) or not kind.startswith("shutbox-game/"):
        raise Invalid(f'It is not a game record: it has no "format": "{FORMAT}".')
    if kind not in FORMATS:
        raise Invalid(f"Its format is {kind!r}, and this version of Shutbox reads up to {FORMATS[-1]!r}.")
    try:
        return Record.model_validate_json(json.dumps(found), strict=True)
    except ValidationError as problem:
        first = problem.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise Invalid(f"The record is damaged at {place or 'its top'}: {first['msg']}.") from None


def _number(text: str) -> float:
    """Some tools write 7 as 7.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def verify(record: Record) -> None:
    """Refuse, naming the first fault, unless every die, move, score and stake follows."""
    if record.seed is None:
        raise Invalid("The game had not ended, so the record has no seed to check. Download it again.")
    if dice.commitment(record.seed) != record.commitment:
        raise Invalid("The seed is not the one that the commitment promised.")
    start = record.events[0] if record.events else None
    if isinstance(start, ev.GameStarted):
        for field in ("commitment", "salts", "number"):
            if getattr(start, field) != getattr(record, field):
                raise Invalid(f'The record\'s "{field}" is not what the game started with.')
        if start.limit != (record.settings.format.limit or start.limit) and record.settings.format.has_limit:
            raise Invalid("The limit in the settings is not the one that the game started with.")
    seeded = dice.SeededDice.salted(record.seed, record.salts)
    if fault := first_fault(record.settings, record.events, seeded):
        raise Invalid(_describe(record, fault))


def _describe(record: Record, fault: Fault) -> str:
    if fault.index == len(record.events):
        return f"The record stops after event {fault.index}, before the game ends."
    found, due = record.events[fault.index], fault.due
    where = f"Event {fault.index + 1} ({_label(record, found)})"
    if due is None:
        return f"{where} breaks the rules. {fault.refusal}"
    if type(due) is not type(found):
        return f"{where} is out of place: {_label(record, due)} was due."
    given, right = asdict(found), asdict(due)
    field = next(field for field in right if right[field] != given[field])
    source = "the seed gives" if field == "dice" else "the rules give"
    return f"{where} has {field} {json.dumps(given[field])}, but {source} {json.dumps(right[field])}."


def _label(record: Record, event: ev.GameEvent) -> str:
    label = f"roll {event.n}" if isinstance(event, ev.Rolled) else event.type
    entrant = record.players.get(getattr(event, "player", ""))
    return f"{label}, {entrant.name!r}" if entrant else label
