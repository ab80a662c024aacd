"""`shutbox ladder`: how the computer's levels fare against one another."""

import argparse
import json
from dataclasses import asdict

from games.solver.levels import SIMPLE_LEVELS
from shutbox.cli.rule_flags import add_rule_flags, percent, print_table, rules_from
from shutbox.cli.site import Subparsers


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("ladder", help="show how often each computer level beats each other")
    add_rule_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    from games.solver.ladder import ladder

    rules = rules_from(arguments)
    wins = ladder(rules)
    if arguments.json:
        print(json.dumps({"rules": asdict(rules), "wins": wins}))
        return 0
    rows = [["", *(f"v {level}" for level in SIMPLE_LEVELS)]]
    for strong in (*SIMPLE_LEVELS[1:], "expert"):
        pairs = (f"{strong}>{weak}" for weak in SIMPLE_LEVELS)
        rows.append([strong, *(percent(wins[pair]) if pair in wins else "" for pair in pairs)])
    print("Share of wins in one round: the mean of playing first and second, a draw counting half.\n")
    print_table(rows)
    return 0
