"""Verifying a game record, which is untrusted input."""

import json
import re
from dataclasses import asdict

import chardet
from pydantic import ValidationError

from games import dice
from games.engine import events as ev
from games.engine.errors import Invalid
from games.engine.replay import Fault, first_fault
from games.protocol.record import FORMAT, FORMATS, Record, Stretch, seeds

# The encodings that editors save JSON in. Only names go beyond ASCII, and no check depends on them.
ENCODINGS = [
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
    "cp1252",
]
_HEX = re.compile(r"[0-9a-f]{64}")


def read_record(content: bytes) -> Record:
    # Detect from the whole file, since the names come last.
    encoding = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=ENCODINGS)["encoding"]
    try:
        found = json.loads(content.decode(encoding or "utf-8"), parse_float=_number)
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
    """Parse a JSON float, as an int if it is whole: some tools write 7 as 7.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def verify(record: Record) -> None:
    """Refuse, naming the first fault, unless every die, move, score and stake follows."""
    if record.seed is None:
        raise Invalid("The game had not ended, so the record has no seed to check. Download it again.")
    if fault := _first_fault(record):
        raise Invalid(_describe(record, fault))


def verify_so_far(record: Record) -> None:
    """Like `verify`, for a game that may still be in play, whose latest rolls cannot be checked yet."""
    if (fault := _first_fault(record)) and fault.index < len(record.events):
        raise Invalid(_describe(record, fault))


def rolls_by_seed(record: Record) -> list[tuple[Stretch, int]]:
    """How many rolls were made under each of the game's seeds."""
    stretches = seeds(record)
    ends = [stretch.first_event for stretch in stretches[1:]] + [len(record.events)]
    return [
        (stretch, sum(isinstance(event, ev.Rolled) for event in record.events[stretch.first_event : end]))
        for stretch, end in zip(stretches, ends, strict=True)
    ]


def _first_fault(record: Record) -> Fault | None:
    seeded = [_dice_of(stretch, record.salts) for stretch in seeds(record)]
    start = record.events[0] if record.events else None
    if isinstance(start, ev.GameStarted):
        for field in ("commitment", "salts", "number", "restored"):
            if getattr(start, field) != getattr(record, field):
                raise Invalid(f'The record\'s "{field}" is not what the game started with.')
        if start.limit != (record.settings.format.limit or start.limit) and record.settings.format.has_limit:
            raise Invalid("The limit in the settings is not the one that the game started with.")
    return first_fault(record.settings, record.events, *seeded)


def _dice_of(stretch: Stretch, salts: tuple[str, ...]) -> dice.SeededDice | None:
    which = f" after the restore at event {stretch.first_event + 1}" if stretch.first_event else ""
    if not _HEX.fullmatch(stretch.commitment):
        raise Invalid(f"The commitment{which} is not 64 hex digits.")
    if stretch.seed is None:
        return None
    if not _HEX.fullmatch(stretch.seed) or dice.commitment(stretch.seed) != stretch.commitment:
        raise Invalid(f"The seed{which} is not the one that the commitment promised.")
    return dice.SeededDice.salted(stretch.seed, salts)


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
