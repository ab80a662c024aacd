"""`shutbox audit`: check every table's ledger against its events."""

import argparse

from shutbox.cli.site import Subparsers, add_data_dir, open_database, tables


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("audit", help="check every ledger against its table's events")
    add_data_dir(parser)


def run(arguments: argparse.Namespace) -> int:
    open_database(arguments)

    from games.models import Table
    from games.storage.audit import audit
    from shutbox.operations import damage
    from shutbox.operations.schema import require_current

    require_current()
    damage.check()
    codes = dict(Table.objects.order_by("pk").values_list("pk", "code"))
    faulty = 0
    for table_id, code in codes.items():
        faults = audit(table_id)
        faulty += bool(faults)
        for fault in faults:
            print(f"{code}: {fault}")
    print(f"Audited {tables(len(codes))}: {f'{faulty:,} with faults' if faulty else 'no faults'}.")
    return 1 if faulty else 0
