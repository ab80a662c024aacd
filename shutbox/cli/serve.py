"""`shutbox serve`: set up what is missing, migrate, and serve."""

import argparse
import errno
import os
import socket

from shutbox.cli.arguments import whole_number
from shutbox.cli.site import Subparsers, add_data_dir, set_up_django
from shutbox.operations.errors import CannotProceed

EVERY_ADDRESS = "0.0.0.0"  # noqa: S104 - phones on the same network must be able to connect.


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("serve", help="run the server (the default)")
    parser.add_argument(
        "--host", metavar="H", default=EVERY_ADDRESS, help="where to listen (default: everywhere)"
    )
    parser.add_argument(
        "--port",
        metavar="P",
        type=whole_number(0, 65_535),
        default=8000,
        help="default: 8000; 0 picks a free one",
    )
    add_data_dir(parser)


def run(arguments: argparse.Namespace) -> int:
    from shutbox.server import install_reactor, raise_open_file_limit

    host = _free_address(arguments.host, arguments.port)
    install_reactor()
    raise_open_file_limit()
    set_up_django(arguments)

    from shutbox.operations.startup import ready_to_serve

    with ready_to_serve():
        _serve(host, arguments.port)
    print("Shutbox has stopped.")
    return 0


def _serve(host: str, port: int) -> None:
    from django.urls import get_resolver
    from twisted.internet.error import CannotListenError

    from shutbox.asgi import application
    from shutbox.operations.welcome import welcome
    from shutbox.server.process import Server

    get_resolver().check()  # Loads every view now, so that the first guest does not wait for it.
    try:
        server = Server(application, host, port)
    except CannotListenError as error:
        raise _cannot_listen(host, port, error.socketError) from None
    words = welcome(host, server.address["port"])
    server.serve(ready=lambda: print(words, flush=True))


def _free_address(host: str, port: int) -> str:
    """Resolve `host`, and try the port before anything slow or lasting is done."""
    try:
        family, *_, address = min(socket.getaddrinfo(host or EVERY_ADDRESS, port, type=socket.SOCK_STREAM))
        socket.create_server((str(address[0]), port), family=family).close()
    except (OSError, UnicodeError) as error:
        raise _cannot_listen(host, port, error) from None
    return str(address[0])


def _cannot_listen(host: str, port: int, error: Exception) -> CannotProceed:
    number = getattr(error, "errno", None)
    if number == errno.EADDRINUSE:
        return CannotProceed(
            f"Port {port} is already in use. Stop the program that has it, or choose another with --port."
        )
    if number == errno.EACCES:
        return CannotProceed(f"This user may not use port {port}. Choose one above 1023 with --port.")
    reason = os.strerror(number) if number and number > 0 else "no such address"
    return CannotProceed(f"Cannot listen on {host}, port {port}: {reason}. Check --host.")
