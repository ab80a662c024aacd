"""`shutbox table`: find, move or delete a table, or get its owner back in, even while serving."""

import argparse
from pathlib import Path

from shutbox.cli.site import Subparsers, add_data_dir, open_database

ACTIONS = {
    "list": "list the tables, the last used first",
    "show": "show a table's owner, people and balances",
    "key": "print a new recovery key for the owner, which ends the old one",
    "delete": "delete a table; it can be brought back for 30 days",
    "undelete": "bring a deleted table back",
    "erase": "erase a person's name from a table, for good",
    "export": "write one table to a file, to move it to another server",
    "import": "add an exported table beside those that are here",
}


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("table", help="find, recover, move or delete a table, even while serving")
    actions = parser.add_subparsers(title="actions", metavar="ACTION", dest="action", required=True)
    parsers = {action: actions.add_parser(action, help=words) for action, words in ACTIONS.items()}
    for action, each in parsers.items():
        if action not in ("list", "import"):
            each.add_argument("code", metavar="CODE")
        add_data_dir(each)
    parsers["list"].add_argument(
        "--find", metavar="TEXT", help="part of a code, or of a table's or person's name"
    )
    parsers["delete"].add_argument("--now", action="store_true", help="erase it at once and for good")
    parsers["erase"].add_argument("name", metavar="NAME", help="or the id that `show` gives")
    for action in ("export", "import"):
        parsers[action].add_argument("file", metavar="FILE", type=Path)
    parsers["export"].add_argument("--force", action="store_true", help="replace an earlier export at FILE")


def run(arguments: argparse.Namespace) -> int:
    open_database(arguments)

    from shutbox.operations import moving, tables
    from shutbox.operations.schema import create_if_new, require_current

    if arguments.action == "import":
        create_if_new()
    require_current()
    match arguments.action:
        case "list":
            lines = tables.listing(arguments.find)
        case "show":
            lines = tables.show(arguments.code)
        case "key":
            lines = tables.new_key(arguments.code)
        case "delete":
            lines = tables.delete(arguments.code, now=arguments.now)
        case "undelete":
            lines = tables.undelete(arguments.code)
        case "export":
            row, _table = tables.find(arguments.code)
            lines = moving.export_table(row, arguments.file.expanduser().resolve(), force=arguments.force)
        case "import":
            lines = moving.import_table(arguments.file.expanduser())
        case _:
            lines = tables.erase(arguments.code, arguments.name)
    for line in lines:
        print(line)
    return 0
