"""Fixtures for every test. docs/developing.md describes them."""

import gc
import os
from contextlib import ExitStack
from itertools import filterfalse

import hypothesis
import pytest
from django.conf import settings

from tests.support.chromium import Chromium
from tests.support.client import hanging_up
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

OUTSIDE_PROGRAMS = {"browser", "postgres", "redis", "shared_postgres", "shared_redis"}


def pytest_addoption(parser):
    parser.addoption(
        "--quick", action="store_true", help="leave out slow tests and those that start programs"
    )
    parser.addoption("--stored", action="store_true", help="run only tests that use the store of TEST_STORE")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: computes for several seconds, so `make quick` leaves it out")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    for option, is_left_out in ("quick", _is_slow), ("stored", _ignores_the_store):
        if config.getoption(option):
            config.hook.pytest_deselected(items=list(filter(is_left_out, items)))
            items[:] = filterfalse(is_left_out, items)
    # Slow files go first, so that the workers finish together. Within a file the browser's tests go last:
    # Playwright keeps an event loop running, beside which the ORM refuses to work.
    slow = {item.path for item in items if _is_slow(item)}
    items.sort(key=lambda item: (item.path not in slow, item.path, "browser" in item.fixturenames))


def pytest_collection_finish():
    gc.freeze()  # Or every full collection would walk all that has been imported.


def _is_slow(item):
    """Every program needs a scratch folder, whichever fixture starts it. The shared server costs little."""
    fixtures = set(item.fixturenames)
    has_folder = "tmp_path_factory" in fixtures and "server" not in fixtures
    return bool(
        has_folder or fixtures & {"start_server", *OUTSIDE_PROGRAMS} or item.get_closest_marker("slow")
    )


def _ignores_the_store(item):
    """Every server and database of the chosen kind comes from `store_env`. A browser adds only time."""
    uses_it = "store_env" in item.fixturenames or item.get_closest_marker("django_db")
    return not uses_it or "browser" in item.fixturenames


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


@pytest.fixture(autouse=True)
def sockets_end_with_their_test():
    with hanging_up():
        yield


@pytest.fixture(scope="session")
def shared_postgres():
    """For tests that only need a database in it. A test that stops PostgreSQL takes `postgres`."""
    with Postgres(settings.POSTGRES_PORT, durable=False) as program:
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
    """One server for each worker, with rate limits off. Make your own table on it, and leave it running."""
    with Server(tmp_path_factory.mktemp("server"), store_env()).migrated() as program:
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
            return program.migrated().start(wait)

        yield start


@pytest.fixture(scope="module")
def browser():
    with Chromium() as chromium:
        yield chromium


@pytest.fixture
def phones(browser, server):
    """Makes phones. The test fails if one is left with console errors; clear those that it expects."""
    made = []
    with ExitStack() as stack:

        def make(width=360, height=640, *, on=server, **options):
            size = {"width": width, "height": height}
            usual = on is server and not options
            lent = browser.spare_phone(server, size) if usual else browser.new_phone(on, size, **options)
            made.append(stack.enter_context(lent))
            return made[-1]

        yield make
        errors = [error for phone in made for error in phone.errors]
        assert not errors, errors
