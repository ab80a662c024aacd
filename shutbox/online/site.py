"""The site behind a tunnel: the settings that follow from its address, and what the console says of it."""

from contextlib import ExitStack
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.functional import lazy

from games.realtime.registry import the_registry
from games.web import console
from shutbox.online.awake import awake_while
from shutbox.online.tunnel import Tunnel
from shutbox.operations.welcome import qr_code


class OnlineSite:
    """Made once Django is set up, and before its middleware is loaded."""

    def __init__(self, tunnel: Tunnel, running: ExitStack, *, anyone_hosts: bool) -> None:
        self._tunnel = tunnel
        self._running = running
        settings.HOST_BY_LINK = not (anyone_hosts or settings.HOST_PASSWORD)
        # Lazy, because the middleware reads this once and the address can change.
        settings.SECURE_SSL_HOST = lazy(lambda: urlsplit(tunnel.url).netloc, str)()
        console.open_console(on_link_used=self._link_used)

    def lines(self) -> list[str]:
        url, service = self._tunnel.url, self._tunnel.service
        if settings.HOST_BY_LINK:
            hosts = "Only you can host."
        else:
            hosts = f"Anyone with the {'password' if settings.HOST_PASSWORD else 'address'} can host."
        return [
            f"  For friends       {url}\n",
            qr_code(url),
            service.remark,
            f"\n{hosts} This link is for you alone. It works once, and brings back your tables:\n",
            _own_link(),
        ]

    def started(self) -> None:
        """Call it on the event loop, once the server is listening."""
        registry = the_registry()
        self._running.enter_context(awake_while(lambda: bool(registry.rooms)))
        self._tunnel.keep_open(self._moved)

    def _moved(self) -> None:
        url = self._tunnel.url
        settings.ALLOWED_HOSTS = [urlsplit(url).hostname, *settings.ALLOWED_HOSTS[1:]]
        settings.PUBLIC_URL, settings.CSRF_TRUSTED_ORIGINS = url, [url]
        news = (
            "\nThe address has changed. Open your own link, and send friends your table's new one.\n"
            'They type their usual names and tap "That\'s me", and you let them all in.\n'
        )
        _say(news, *self.lines())

    def _link_used(self) -> None:
        _say("\nYour link has been used. Here is one for another browser of yours:\n", _own_link())


def _own_link() -> str:
    return f"  For you           {console.link()}"


def _say(*lines: str) -> None:
    """Not through the log, which hides secrets and may be turned down."""
    print("\n".join(lines), flush=True)  # noqa: T201
