from contextlib import ExitStack

import pytest

from tests.support.server import SHARED_SECRET, Server


@pytest.fixture(scope="package")
def two_servers(tmp_path_factory, store_env, shared_redis):
    env = {"REDIS_URL": shared_redis.url, "SHUTBOX_SECRET_KEY": SHARED_SECRET} | store_env()
    data_dir = tmp_path_factory.mktemp("shared")
    with ExitStack() as stack:
        folders = [tmp_path_factory.mktemp(name) for name in ("near", "far")]
        yield [stack.enter_context(Server(folder, env, data_dir=data_dir)) for folder in folders]


@pytest.fixture(scope="package", params=["one server", pytest.param("two servers", marks=pytest.mark.slow)])
def servers(request, server):
    """The one through which a table is set up, and the one through which it is then used."""
    return [server, server] if request.param == "one server" else request.getfixturevalue("two_servers")


@pytest.fixture(scope="package")
def guarded(tmp_path_factory, store_env):
    """Limits are on. It takes the tests for its proxy, so that each can say that it is another address."""
    env = store_env() | {"SHUTBOX_RATE_LIMITS": "on", "SHUTBOX_TRUSTED_PROXIES": "127.0.0.1"}
    with Server(tmp_path_factory.mktemp("guarded"), env) as server:
        yield server
