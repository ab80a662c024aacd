"""Fixtures for every test. docs/developing.md describes them."""

import os
from contextlib import ExitStack

import hypothesis
import pytest
from django.conf import settings
from playwright.sync_api import sync_playwright

from tests.support.processes import find_program
from tests.support.server import Server, shared_env
from tests.support.stores import Postgres, Redis

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("seeded")

CHROMIUM_FLAGS = [
    # No other name resolves, so a page that needs the internet fails here as it would in a pub.
    "--host-resolver-rules=MAP pub.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
]


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Browser tests go last: Playwright keeps an event loop running, beside which the ORM refuses to work."""
    items.sort(key=lambda item: "browser" in item.fixturenames)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_if_skipped_in_ci((yield))


def _fail_if_skipped_in_ci(report):
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def shared_postgres():
    """For tests that only need a database in it. A test that stops PostgreSQL takes `postgres`."""
    with Postgres(settings.POSTGRES_PORT) as program:
        yield program


@pytest.fixture(scope="session")
def shared_redis(tmp_path_factory):
    with Redis(tmp_path_factory.mktemp("redis"), settings.REDIS_PORT) as program:
        yield program


@pytest.fixture
def postgres():
    with Postgres() as program:
        yield program


@pytest.fixture
def redis(tmp_path):
    with Redis(tmp_path) as program:
        yield program


@pytest.fixture(scope="session")
def store_env(request):
    """A function that gives the settings for a new, empty store of the kind that TEST_STORE names."""
    if not settings.ON_POSTGRES:
        return dict
    postgres, redis = map(request.getfixturevalue, ["shared_postgres", "shared_redis"])
    return lambda: shared_env(postgres.create_database(), redis)


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings, store_env):
    """Start PostgreSQL, if it is wanted, before pytest-django makes its database."""


@pytest.fixture(scope="session")
def server(tmp_path_factory, store_env):
    """One server for the whole run, with rate limits off. Make your own table on it, and leave it running."""
    with Server(tmp_path_factory.mktemp("server"), store_env()) as program:
        yield program


@pytest.fixture
def start_server(tmp_path_factory, store_env):
    """Start a server of the test's own. Keywords in capitals are its environment; the rest go to `Server`."""
    with ExitStack() as stack:

        def start(env=None, *, wait=True, **options):
            env = (env or {}) | {name: options.pop(name) for name in list(options) if name.isupper()}
            store = {} if "DATABASE_URL" in env or "data_dir" in options else store_env()
            program = Server(tmp_path_factory.mktemp("server"), store | env, **options)
            stack.callback(program.close)
            return program.start(wait)

        yield start


@pytest.fixture(scope="session")
def browser():
    """The system's Chromium, in which http://pub.test:PORT is the server on that loopback port."""
    path = os.environ.get("CHROMIUM") or find_program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        yield chromium
        chromium.close()
