"""`shutbox hint`: the best move in a position, and what the others are worth."""

import argparse
import json
from typing import TYPE_CHECKING

from games.engine.settings import MAX_LIMIT
from shutbox.cli.arguments import numbers, whole_number
from shutbox.cli.rule_flags import add_rule_flags, percent, print_table, rules_from
from shutbox.cli.site import Subparsers

if TYPE_CHECKING:
    from shutbox.toolkit.answers import Option


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("hint", help="show the best move in a position")
    add_rule_flags(parser)
    flag = parser.add_argument
    flag("--open", type=numbers, required=True, metavar="1,2,4", help="the tiles that are open")
    flag("--roll", type=numbers, metavar="4,5", help="the dice to pay (default: ask how many to throw)")
    flag(
        "--to-beat",
        type=whole_number(0, MAX_LIMIT),
        metavar="N",
        help="play last against one leader on this score (default: play to shut the box)",
    )


def run(arguments: argparse.Namespace) -> int:
    from shutbox import best_move

    rules = rules_from(arguments)
    best = best_move(arguments.open, arguments.roll, rules, arguments.to_beat)
    if arguments.json:
        print(json.dumps(_plain(best) | {"exact": True, "options": list(map(_plain, best.options))}))
    elif best.options:
        worth = "Chance of a shut box" if arguments.to_beat is None else "Share of the win"
        print(f"Best: {_words(best)}.\n")
        print_table([("Move", worth), *((_words(option), percent(option.value)) for option in best.options)])
    else:
        print(f"That roll cannot be paid. The turn ends on {rules.score(arguments.open)}.")
    return 0


def _plain(option: "Option") -> dict[str, object]:
    move: dict[str, object] = {"dice": option.dice} if option.dice else {"tiles": option.tiles}
    return move | {"value": option.value}


def _words(option: "Option") -> str:
    if option.tiles:
        return "shut " + " + ".join(map(str, option.tiles))
    return "throw one die" if option.dice == 1 else "throw two dice"
