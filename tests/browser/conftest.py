import pytest

from tests.support.chromium import Chromium


@pytest.fixture(scope="package")
def browser():
    """No test here uses the ORM, so one browser can last, and its spare phones with it."""
    with Chromium() as chromium:
        yield chromium
