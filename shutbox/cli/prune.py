"""`shutbox prune`: delete tables that were opened and never played."""

import argparse

from shutbox.cli.arguments import whole_number
from shutbox.cli.site import Subparsers, add_data_dir, open_database, tables


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("prune", help="delete old tables at which no game was ever played")
    parser.add_argument(
        "--days", metavar="N", type=whole_number(0, 36_500), default=30, help="how old (default: 30)"
    )
    add_data_dir(parser)


def run(arguments: argparse.Namespace) -> int:
    open_database(arguments)

    from games.storage.prune import prune
    from shutbox.operations.schema import require_current

    require_current()
    print(f"Deleted {tables(prune(arguments.days))}.")
    return 0
