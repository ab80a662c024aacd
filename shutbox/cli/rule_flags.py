"""What `odds`, `ladder` and `hint` have in common: the house rules as flags, and tables."""

import argparse
from collections.abc import Sequence
from dataclasses import fields
from typing import Any, Literal, get_args, get_origin

from games.engine.rules import Rules, Tiles
from shutbox.cli.arguments import numbers


def add_rule_flags(parser: argparse.ArgumentParser) -> None:
    """One flag for each field of `Rules`, read according to its type."""
    flag = parser.add_argument_group("house rules").add_argument
    for rule in fields(Rules):
        reading: dict[str, Any] = {"type": int, "metavar": "N"}
        if get_origin(rule.type) is Literal:
            reading = {"choices": get_args(rule.type)}
        elif Tiles in get_args(rule.type):
            reading = {"type": numbers, "metavar": "4,5,6"}
        name = "--" + rule.name.replace("_", "-")
        flag(name, default=rule.default, help=rule.metadata.get("description"), **reading)
    parser.add_argument("--json", action="store_true", help="print JSON, with chances from 0 to 1")


def rules_from(arguments: argparse.Namespace) -> Rules:
    return Rules(**{rule.name: getattr(arguments, rule.name) for rule in fields(Rules)})


def percent(chance: float) -> str:
    return f"{100 * chance:.4f} %"


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """Print rows in columns: the first aligned left, and the figures right."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for label, *figures in rows:
        print("  ".join([label.ljust(first), *map(str.rjust, figures, widths)]).rstrip())
