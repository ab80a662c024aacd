"""`shutbox odds`: what perfect play is worth under a set of rules."""

import argparse
import json
from dataclasses import asdict
from typing import Any

from games.engine.errors import Invalid
from games.engine.rules import Rules
from games.engine.settings import MAX_LIMIT, MAX_ROUNDS, Format, Settings
from games.solver.results import MOST_SEATS
from shutbox.cli.arguments import whole_number
from shutbox.cli.rule_flags import add_rule_flags, percent, print_table, rules_from
from shutbox.cli.site import Subparsers


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("odds", help="show the odds of perfect play")
    add_rule_flags(parser)
    flag = parser.add_argument
    flag("--seats", type=whole_number(1, MOST_SEATS), metavar="N", help="add each seat's odds in a round")
    game = parser.add_mutually_exclusive_group().add_argument
    game("--rounds", type=whole_number(1, MAX_ROUNDS), metavar="N", help="add a two-seat totals game")
    game("--race", type=whole_number(1, MAX_LIMIT), metavar="LIMIT", help="add a two-seat race or knockout")
    flag(
        "--totals", type=_two_totals, metavar="A,B", help="for --race: A leads the next round (default: 0,0)"
    )
    flag("--tug", action="store_true", help="add the tug")


def _two_totals(text: str) -> tuple[int, ...]:
    totals = tuple(map(whole_number(0, MAX_LIMIT), text.replace(",", " ").split()))
    if len(totals) != 2:
        raise argparse.ArgumentTypeError(f"{text!r} is not two totals, like 22,15")
    return totals


def run(arguments: argparse.Namespace) -> int:
    found = _work_out(arguments)
    if arguments.json:
        print(json.dumps(found))
    else:
        _print(found)
    return 0


def _work_out(arguments: argparse.Namespace) -> dict[str, Any]:
    from games.solver import advice, figures

    rules, exact = rules_from(arguments), {}
    _check(rules, arguments)
    found = {"rules": asdict(rules), **asdict(figures.odds(rules))}
    if arguments.seats:
        found |= {"seats": arguments.seats, **asdict(figures.seat_odds(rules, arguments.seats))}
        exact["seats"] = found["exact"]
    if arguments.rounds:
        found["rounds"] = arguments.rounds
        found["opening_seat_wins"], exact["rounds"] = figures.opening_seat_wins(rules, arguments.rounds)
    if arguments.race:
        race = rules, arguments.race, arguments.totals or (0, 0)
        solved = figures.race_leader_wins(*race)
        exact["race"] = solved is not None
        wins = advice.race_estimate(*race) if solved is None else solved
        found |= {"limit": arguments.race, "totals": race[2], "opening_seat_wins": wins}
    if arguments.tug:
        found["shutter_wins"], exact["tug"] = figures.shutter_wins(rules)
    return found | {"exact": all(exact.values())}


def _check(rules: Rules, arguments: argparse.Namespace) -> None:
    if arguments.totals and not arguments.race:
        raise Invalid("--totals needs --race and its limit.")
    if arguments.totals and max(arguments.totals) >= arguments.race:
        raise Invalid(f"That race is over: both totals must be below the limit, {arguments.race}.")
    if arguments.tug:
        Settings(rules, Format("tug"))  # Refuses the house rules that a tug cannot have.


def _print(found: dict[str, Any]) -> None:
    rows = [
        ("Chance of shutting the box", percent(found["shut_chance"])),
        ("Lowest mean score", f"{found['mean_score']:.4f}  "),
    ]
    if "rounds" in found:
        rows.append(
            (f"Opening seat wins a {found['rounds']}-round totals game", percent(found["opening_seat_wins"]))
        )
    if "limit" in found:
        race = "Opening seat wins a race to {} from {} and {}".format(found["limit"], *found["totals"])
        rows.append((race, percent(found["opening_seat_wins"])))
    if "shutter_wins" in found:
        rows.append(("Shutter wins the tug", percent(found["shutter_wins"])))
    print_table(rows)
    if "seats" in found:
        seats = enumerate(zip(found["win_share"], found["net_stakes"], strict=True), 1)
        print()
        print_table(
            [
                ("Seat", "Share of wins", "Net stakes"),
                *((str(seat), percent(share), f"{stakes:+.4f}") for seat, (share, stakes) in seats),
            ]
        )
    if not found["exact"]:
        print("\nThis game is too large to solve exactly, so its figures are close estimates.")
