"""`shutbox admin`: make a login for /admin/, or give one a new password."""

import argparse
import getpass
import sys

from shutbox.cli.site import Subparsers, add_data_dir, open_database
from shutbox.operations.errors import CannotProceed


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "admin",
        help="make a login for /admin/, or change its password",
        description="Asks for the password, or reads it from standard input.",
    )
    parser.add_argument("name", metavar="NAME")
    add_data_dir(parser)


def run(arguments: argparse.Namespace) -> int:
    open_database(arguments)

    from django.contrib.auth.models import User
    from django.contrib.auth.password_validation import validate_password
    from django.core.exceptions import ValidationError

    from shutbox.operations import locks, schema

    with locks.one_at_a_time():
        schema.upgrade()
    user = User.objects.filter(username=arguments.name).first() or User(username=arguments.name)
    user.is_active = user.is_staff = user.is_superuser = True
    try:
        user.full_clean(exclude=["password"])
        password = _read_password()
        validate_password(password, user)
    except ValidationError as error:
        raise CannotProceed(" ".join(error.messages)) from None
    user.set_password(password)
    user.save()
    print(f"{user.username} can now log in at /admin/.")
    return 0


def _read_password() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    password = getpass.getpass()
    if password != getpass.getpass("Password again: "):
        raise CannotProceed("The two passwords differ.")
    return password
