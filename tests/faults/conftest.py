from contextlib import ExitStack
from dataclasses import dataclass

import pytest

from tests.faults.storm import SERVER_SETTINGS
from tests.support.client import Client, catch_up, join, open_table
from tests.support.server import Server, shared_env
from tests.support.stores import Postgres, Redis


@dataclass
class Site:
    one: Server
    two: Server
    postgres: Postgres
    redis: Redis
    _postgres_process = None

    def table(self, **settings):
        """Ann hosts on one server. Ben joins, and Wat watches, on the other."""
        [ann] = open_table(self.one, "Ann", **settings)
        clients = [ann, join(self.two, ann.code, "Ben"), Client(self.two, ann.code)]
        catch_up(clients)
        return clients

    def mend(self):
        if self._postgres_process and self._postgres_process.poll() is not None:
            # They may still hold dead connections, each of which would cost the next test a refusal.
            self.one.kill()
            self.two.kill()
        for group in ((self.postgres, self.redis), (self.one, self.two)):
            for program in [program.start(wait=False) for program in group]:
                program.wait_until_ready()
        self._postgres_process = self.postgres.process
        return self


@pytest.fixture(scope="module")
def site_settings():
    return {}


@pytest.fixture(scope="module")
def module_site(tmp_path_factory, site_settings):
    folder = tmp_path_factory.mktemp("site")
    with ExitStack() as stack:
        postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis(folder))
        env = shared_env(postgres.create_database(), redis) | SERVER_SETTINGS | site_settings
        servers = [Server(folder / name, env) for name in ("one", "two")]
        for server in servers:
            stack.callback(server.close)
        yield Site(*servers, postgres, redis).mend()


@pytest.fixture
def site(module_site):
    """Two servers, PostgreSQL and Redis. Kill any of them: the next test finds them running."""
    return module_site.mend()
