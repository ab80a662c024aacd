"""`shutbox verify`: check a downloaded game record."""

import argparse
from pathlib import Path

from games.engine.errors import Invalid
from shutbox.cli.site import Subparsers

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
    if record.settings.real_dice:
        print(f"Game {record.number} holds. It was played with real dice, so only its scores were checked.")
    else:
        rolls = sum(event.type == "rolled" for event in record.events)
        print(f"Game {record.number} holds: its {rolls} rolls follow from the seed, and its moves are legal.")
    return 0
