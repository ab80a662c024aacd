"""`shutbox serve`: set up what is missing, migrate, and serve."""

import argparse
import errno
import ipaddress
import os
import socket
from contextlib import ExitStack
from typing import TYPE_CHECKING

from shutbox.cli.arguments import whole_number
from shutbox.cli.site import Subparsers, add_data_dir, set_up_django
from shutbox.online import services
from shutbox.online.tunnel import Tunnel
from shutbox.operations.errors import CannotProceed

if TYPE_CHECKING:
    from shutbox.online.site import OnlineSite

EVERY_ADDRESS = "0.0.0.0"  # noqa: S104 - phones on the same network must be able to connect.
LOOPBACK = "127.0.0.1"
USUAL_PORT = "8000"
port_number = whole_number(0, 65_535)


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("serve", help="run the server (the default)")
    parser.add_argument(
        "--host", metavar="H", help="where to listen (default: everywhere; with --online, this computer only)"
    )
    parser.add_argument(
        "--port", metavar="P", type=port_number, help=f"default: $PORT, or {USUAL_PORT}; 0 picks a free one"
    )
    parser.add_argument(
        "--online",
        nargs="?",
        const=True,
        choices=services.SERVICES,
        help="reach the internet through a tunnel (default: Tailscale if it is installed, else Cloudflare)",
    )
    parser.add_argument(
        "--anyone-hosts", action="store_true", help="with --online, let anyone open a table, not only you"
    )
    add_data_dir(parser)


def run(arguments: argparse.Namespace) -> int:
    from shutbox.server import install_reactor, raise_open_file_limit

    usual_host = LOOPBACK if arguments.online else EVERY_ADDRESS
    host, port = _free_address(arguments.host or usual_host, _port(arguments))
    with ExitStack() as running:
        tunnel = _open_tunnel(arguments.online, host, port, running) if arguments.online else None
        install_reactor()
        raise_open_file_limit()
        set_up_django(arguments)

        from shutbox.online.containers import warn_if_data_would_be_lost
        from shutbox.online.site import OnlineSite
        from shutbox.operations.startup import ready_to_serve

        with ready_to_serve():
            warn_if_data_would_be_lost()
            site = OnlineSite(tunnel, running, anyone_hosts=arguments.anyone_hosts) if tunnel else None
            _serve(host, port, site)
    print("Shutbox has stopped.")
    return 0


def _port(arguments: argparse.Namespace) -> int:
    if arguments.port is not None:
        return int(arguments.port)
    try:
        return port_number(os.environ.get("PORT", "").strip() or USUAL_PORT)
    except argparse.ArgumentTypeError as error:
        raise CannotProceed(f"PORT cannot be used: {error}.") from None


def _open_tunnel(wanted: str | bool, host: str, port: int, running: ExitStack) -> Tunnel:
    """Before Django reads its settings, most of which follow from the address."""
    service = services.find(wanted if isinstance(wanted, str) else None)
    if (address := ipaddress.ip_address(host)).is_unspecified:
        host = LOOPBACK if address.version == 4 else "::1"
    tunnel = Tunnel(service, f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}")
    running.callback(tunnel.close)
    print(f"Opening {service.name}...", flush=True)
    tunnel.open()
    os.environ.update(
        SHUTBOX_PUBLIC_URL=tunnel.url, SHUTBOX_TRUSTED_PROXIES=host, SHUTBOX_CLIENT_IP_HEADER=""
    )
    return tunnel


def _serve(host: str, port: int, site: "OnlineSite | None") -> None:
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
    words = welcome(host, port, site.lines() if site else None)

    def ready() -> None:
        print(words, flush=True)
        if site:
            site.started()

    server.serve(ready=ready)


def _free_address(host: str, port: int) -> tuple[str, int]:
    """Resolve `host`, and try the port before anything slow or lasting is done. Port 0 becomes a free one."""
    try:
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        with socket.create_server((str(address[0]), port), family=family) as trial:
            return str(address[0]), trial.getsockname()[1]
    except (OSError, UnicodeError) as error:
        raise _cannot_listen(host, port, error) from None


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
