"""What the commands that need the database have in common."""

import argparse
import atexit
import gc
import os
from typing import TypeAlias

import django
from django.db import connections

Subparsers: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_data_dir(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data-dir", metavar="D", help="the folder for the database and secret (default: your data folder)"
    )


def set_up_django(arguments: argparse.Namespace) -> None:
    os.umask(0o077)  # Other users may be able to enter the data folder.
    if arguments.data_dir:
        os.environ["SHUTBOX_DATA_DIR"] = arguments.data_dir
    # Not `setdefault`: a variable left over from another Django project would open that project's database.
    os.environ["DJANGO_SETTINGS_MODULE"] = "shutbox.settings"
    # Nearly all that is imported lives until exit, so garbage collection now or at exit is wasted time.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    django.setup()
    atexit.register(connections.close_all)  # SQLite's last connection checkpoints as it closes.


def open_database(arguments: argparse.Namespace) -> None:
    set_up_django(arguments)

    from shutbox.operations.startup import reach_database

    reach_database()


def tables(count: int) -> str:
    return "1 table" if count == 1 else f"{count:,} tables"
