import pytest

from tests.online.push_service import PushService
from tests.tables.conftest import desk

__all__ = ["desk"]


@pytest.fixture(scope="module")
def push_service():
    with PushService() as service:
        yield service
