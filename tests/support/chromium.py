"""The system's Chromium, and the phones that it lends to tests."""

import inspect
import os
from contextlib import closing, contextmanager
from functools import partial

from playwright.sync_api import sync_playwright

from tests.support.pages import Phone
from tests.support.processes import find_program

# The headless shell is the same engine without the windows, and opens a page for half the CPU.
CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
FLAGS = [
    # No other name resolves, so a page that needs the internet fails here as it would in a pub.
    "--host-resolver-rules=MAP *pub.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    # Pages live for seconds: too short to repay a second process for graphics, or optimising their scripts.
    "--disable-gpu-compositing",
    "--disable-software-rasterizer",
    "--num-raster-threads=1",
    "--js-flags=--no-opt --no-maglev",
]
# The methods of a page whose effect outlasts what it has loaded, by how their names begin.
LASTING = (
    "add_init_script",
    "add_locator_handler",
    "close",
    "emulate",
    "expose",
    "on",
    "route",
    "set_default",
    "set_extra",
)


class Chromium:
    """In it, http://pub.test:PORT is the server on that loopback port."""

    def __enter__(self):
        path = os.environ.get("CHROMIUM") or find_program(*CHROMIUMS)
        self._playwright = sync_playwright().start()
        self._browser = self._playwright.chromium.launch(executable_path=path, args=FLAGS)
        self._spares = []
        return self

    def __exit__(self, *_):
        self._browser.close()
        self._playwright.stop()

    @contextmanager
    def new_phone(self, server, size, **options):
        with closing(context := self._context(size, **options)):
            yield Phone(context, server)

    @contextmanager
    def spare_phone(self, server, size):
        """An earlier test's, if there is one. Its caches are warm, so a page costs it half the CPU."""
        spare = self._spares.pop().wiped(size) if self._spares else Spare(self._context(size), server)
        try:
            yield spare
        finally:
            if spare.altered:
                spare.context.close()
            else:
                self._spares.append(spare.visit("/livez"))

    def _context(self, size, *, brisk=True, sound=False, **options):
        """A `brisk` phone's pauses for show pass at a twentieth of their length. Other timers are untouched.

        It has no `sound` unless asked, because a browser goes on mixing silence after the first tap.
        """
        options = {"reduced_motion": "reduce", "has_touch": True, "locale": "en-GB"} | options
        context = self._browser.new_context(viewport=size, **options)
        if brisk:
            context.add_init_script("window.shutboxTempo = 0.05")
        if brisk and not sound:
            context.add_init_script("delete window.AudioContext")
        return context


class Spare(Phone):
    """Notices when a test does something to it that wiping would not undo."""

    def __init__(self, context, server):
        super().__init__(context, server)
        self.altered = False
        self.page.on("framenavigated", self._went_to)
        self._watch(self.page, lambda name: name.startswith(LASTING))
        self._watch(context, lambda name: not name.endswith("cookies"))
        self._watch(context.clock, lambda name: True)

    def wiped(self, size):
        self.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        self.context.clear_cookies()
        self.page.set_viewport_size(size)
        self.page.mouse.move(0, 0)
        self.errors.clear()
        return self

    def _went_to(self, frame):
        """Only one site's storage is wiped."""
        self.altered |= not frame.url.startswith(f"{self.server.pub_url}/")

    def _watch(self, part, lasts):
        def call(method, *arguments, **options):
            self.altered = True
            return method(*arguments, **options)

        for name, method in inspect.getmembers(type(part), inspect.isfunction):
            if lasts(name) and not name.startswith("_"):
                setattr(part, name, partial(call, method.__get__(part)))
