"""`shutbox table`: find a table, get its owner back in, or delete it, while the servers go on serving."""

import argparse

from shutbox.cli.site import Subparsers, add_data_dir, open_database

ACTIONS = {
    "list": "list the tables, the last used first",
    "show": "show a table's owner, people and balances",
    "key": "print a new recovery key for the owner, which ends the old one",
    "delete": "delete a table; it can be brought back for 30 days",
    "undelete": "bring a deleted table back",
    "erase": "erase a person's name from a table, for good",
}


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("table", help="find, recover or delete a table, even while serving")
    actions = parser.add_subparsers(title="actions", metavar="ACTION", dest="action", required=True)
    parsers = {action: actions.add_parser(action, help=words) for action, words in ACTIONS.items()}
    for action, each in parsers.items():
        if action != "list":
            each.add_argument("code", metavar="CODE")
        add_data_dir(each)
    parsers["list"].add_argument(
        "--find", metavar="TEXT", help="part of a code, or of a table's or person's name"
    )
    parsers["delete"].add_argument("--now", action="store_true", help="erase it at once and for good")
    parsers["erase"].add_argument("name", metavar="NAME", help="or the id that `show` gives")


def run(arguments: argparse.Namespace) -> int:
    open_database(arguments)

    from shutbox.operations import tables
    from shutbox.operations.schema import require_current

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
        case _:
            lines = tables.erase(arguments.code, arguments.name)
    for line in lines:
        print(line)
    return 0
