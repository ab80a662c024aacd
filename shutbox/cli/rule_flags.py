"""What `odds`, `ladder` and `hint` have in common: the house rules as flags, and tables."""

import argparse
from collections.abc import Callable, Sequence
from typing import get_args

from games.engine.rules import BOX_SIZES, OneDie, Pay, Rules, Scoring


def add_rule_flags(parser: argparse.ArgumentParser) -> None:
    usual, flag = Rules(), parser.add_argument_group("house rules").add_argument
    flag("--tiles", type=int, choices=BOX_SIZES, default=usual.tiles, help="the size of the box")
    flag("--start", type=numbers, metavar="4,5,6", help="the tiles open at the start (default: all)")
    flag("--pay", choices=get_args(Pay), default=usual.pay, help="which tiles may pay a roll")
    flag("--one-die", choices=get_args(OneDie), default=usual.one_die, help="when one die may be thrown")
    flag("--scoring", choices=get_args(Scoring), default=usual.scoring, help="what open tiles cost")
    parser.add_argument("--json", action="store_true", help="print JSON, with chances from 0 to 1")


def rules_from(arguments: argparse.Namespace) -> Rules:
    return Rules(arguments.tiles, arguments.start, arguments.pay, arguments.one_die, arguments.scoring)


def numbers(text: str) -> tuple[int, ...]:
    try:
        return tuple(sorted(int(part) for part in text.replace(",", " ").split()))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a list of whole numbers, like 4,5,6") from None


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if text.strip().isdecimal() and len(text) < 20 and least <= int(text) <= most:
            return int(text)
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most}")

    return parse


def percent(chance: float) -> str:
    return f"{100 * chance:.4f} %"


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """The first column is ranged left, and the figures right."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for label, *figures in rows:
        print("  ".join([label.ljust(first), *map(str.rjust, figures, widths)]).rstrip())
