"""`shutbox hint`: the best move in a position, and what the others are worth."""

import argparse
import json
from dataclasses import asdict

from games.engine.errors import Invalid
from games.engine.rules import Roll, Rules, Tiles
from games.engine.settings import MAX_LIMIT
from games.solver.results import Move, Option
from shutbox.cli.rule_flags import add_rule_flags, numbers, percent, print_table, rules_from, whole_number
from shutbox.cli.site import Subparsers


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
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from games.solver import figures
    from games.solver.sweep.turn import Spot

    rules, alone = rules_from(arguments), arguments.to_beat is None
    _check_open(rules, arguments.open)
    _check_roll(rules, arguments.open, arguments.roll)
    turn = figures.to_shut(rules) if alone else figures.to_beat(rules, arguments.to_beat)
    spot = Spot(arguments.open, arguments.roll)
    options = turn.options(spot)
    best = options[0] if options else Option(Move(tiles=()), turn.value(spot))
    if arguments.json:
        print(json.dumps(_plain(best) | {"exact": True, "options": list(map(_plain, options))}))
    elif options:
        rows = [(_words(option.move), percent(option.value)) for option in options]
        print(f"Best: {_words(best.move)}.\n")
        print_table([("Move", "Chance of a shut box" if alone else "Share of the win"), *rows])
    else:
        print(f"That roll cannot be paid. The turn ends on {rules.score(spot.tiles)}.")
    return 0


def _check_open(rules: Rules, tiles: Tiles) -> None:
    if not tiles:
        raise Invalid("--open needs at least one tile.")
    if len(set(tiles)) < len(tiles):
        raise Invalid("--open names a tile twice.")
    if stray := set(tiles) - set(rules.box):
        raise Invalid(f"Tile {min(stray)} is not in this box, which has {', '.join(map(str, rules.box))}.")


def _check_roll(rules: Rules, tiles: Tiles, roll: Roll | None) -> None:
    if roll is None:
        return
    if len(roll) not in (1, 2) or not all(1 <= die <= 6 for die in roll):
        raise Invalid("--roll takes one or two dice, each from 1 to 6, like 4,5.")
    if len(roll) not in rules.dice(tiles):
        raise Invalid("These rules do not allow one die with those tiles open. Give both dice, like 4,5.")


def _plain(option: Option) -> dict[str, object]:
    move = {key: value for key, value in asdict(option.move).items() if value is not None}
    return move | {"value": option.value}


def _words(move: Move) -> str:
    if move.tiles:
        return "shut " + " + ".join(map(str, move.tiles))
    return "throw one die" if move.dice == 1 else "throw two dice"
