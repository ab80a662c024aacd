"""`shutbox backup`: a consistent copy, while the server goes on serving."""

import argparse
from pathlib import Path

from shutbox.cli.site import Subparsers, add_data_dir, open_database, tables


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("backup", help="copy all the data to a file, even while serving")
    parser.add_argument("file", metavar="FILE", type=Path)
    parser.add_argument("--force", action="store_true", help="replace an earlier backup at FILE")
    add_data_dir(parser)


def run(arguments: argparse.Namespace) -> int:
    open_database(arguments)

    from games.storage import deletion
    from shutbox.operations import archive, schema
    from shutbox.operations.backups import dump

    path: Path = arguments.file.expanduser().resolve()
    schema.require_database()
    archive.refuse_to_overwrite(path, archive.BACKUP, force=arguments.force)
    dump.write(path)
    print(f"Backed up to {path}. It holds the seeds of games in play, so keep it private.")
    if not schema.is_behind() and (deleted := deletion.recoverable().count()):
        print(f"It holds {tables(deleted)} deleted in the last 30 days, which can be brought back from it.")
    return 0
