"""`shutbox verify`: check a downloaded game record."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from games.engine.errors import Invalid
from shutbox.cli.site import Subparsers

if TYPE_CHECKING:
    from games.protocol.record import Record

MAX_BYTES = 256 * 2**20


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("verify", help="check the dice, moves and scores of a game record")
    parser.add_argument("file", metavar="FILE", type=Path)


def run(arguments: argparse.Namespace) -> int:
    from games.protocol.verification import read_record, verify

    try:
        with arguments.file.open("rb") as file:
            too_large = arguments.file.stat().st_size > MAX_BYTES  # A pipe has no size until it is read.
            if too_large or len(content := file.read(MAX_BYTES + 1)) > MAX_BYTES:
                raise Invalid(
                    f"{arguments.file} is over {MAX_BYTES // 2**20} MiB, too large for a game record."
                )
    except OSError as error:
        raise Invalid(f"Cannot read {arguments.file}: {error.strerror}.") from None
    record = read_record(content)
    verify(record)
    report = "\n".join([*_verdict(record), *_to_compare(record)])
    print(report.encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding))
    return 0


def _verdict(record: "Record") -> Iterator[str]:
    from games.protocol.verification import rolls_by_seed

    stretches, holds = rolls_by_seed(record), f"Game {record.number} holds"
    checked = sum(rolls for stretch, rolls in stretches if stretch.seed)
    unchecked = sum(rolls for stretch, rolls in stretches if not stretch.seed)
    if record.settings.real_dice:
        yield f"{holds}. It was played with real dice, so only its scores were checked."
    elif unchecked:
        yield f"{holds} in part: its moves are legal, but {unchecked} of its rolls could not be checked."
        yield f"Their seed was not brought along when the game was restored. The other {checked} follow."
    else:
        source = "the seed" if len(stretches) == 1 else "the seed then in force"
        yield f"{holds}: its {checked} rolls follow from {source}, and its moves are legal."
    for stretch, _rolls in stretches[1:]:
        before = sum(event.type == "rolled" for event in record.events[: stretch.first_event])
        yield f"The game was restored after {before} {'roll' if before == 1 else 'rolls'}, with a new seed."


def _to_compare(record: "Record") -> Iterator[str]:
    from games.protocol.record import seeds

    def named(player: str) -> str:
        """A player's name, escaped if a line break or escape sequence in it could forge other output."""
        text = f"{record.players[player].name} ({player})" if player in record.players else player
        return text if text.isprintable() else repr(text)

    seats = dict.fromkeys(seat for event in record.events for seat in getattr(event, "seats", ()))
    yield "A record is not signed, so compare these with what the table saw:"
    yield f"  Players, in order of play: {', '.join(map(named, seats))}"
    yield f"  Winners: {', '.join(map(named, getattr(record.events[-1], 'winners', ()))) or 'none'}"
    for stretch in seeds(record):
        label = "Commitment after the restore" if stretch.first_event else "Commitment"
        yield f"  {label}: {stretch.commitment}"
