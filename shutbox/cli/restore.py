"""`shutbox restore`: the way back from a backup, and the way from one kind of database to the other."""

import argparse
from pathlib import Path

from shutbox.cli.site import Subparsers, add_data_dir, open_database, tables


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("restore", help="put a backup in place, with the server stopped")
    parser.add_argument("file", metavar="FILE", type=Path, help="a backup, or a folder to take the newest of")
    parser.add_argument("--force", action="store_true", help="replace the data there now, keeping a copy")
    add_data_dir(parser)


def run(arguments: argparse.Namespace) -> int:
    open_database(arguments)

    from games.models import Game, Table
    from shutbox.operations.restore import chosen_backup, restore

    path = chosen_backup(arguments.file.expanduser())
    kept = restore(path, force=arguments.force)
    print(f"Restored {tables(Table.objects.count())} from {path}, with new dice.")
    if Game.objects.filter(ended_at=None, real_dice=False).exists():
        print("The record of a game in play now shows its old seed, so do not let it go on anywhere else.")
    if kept:
        print(f"The data that was there is kept in {kept}.")
    return 0
