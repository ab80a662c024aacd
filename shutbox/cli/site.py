"""What the commands that need the database have in common."""

import argparse
import os
from typing import TypeAlias

import django

Subparsers: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_data_dir(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data-dir", metavar="D", help="the folder for the database and secret (default: your data folder)"
    )


def set_up_django(arguments: argparse.Namespace) -> None:
    if arguments.data_dir:
        os.environ["SHUTBOX_DATA_DIR"] = arguments.data_dir
    # Not a default: a variable left over from another Django project would open that project's database.
    os.environ["DJANGO_SETTINGS_MODULE"] = "shutbox.settings"
    django.setup()
