"""The product's own settings, pointed away from the developer's data.

With TEST_STORE=postgres they name a PostgreSQL and a Redis, which conftest.py starts on these ports.
"""

import atexit
import gc
import os
import shutil
import tempfile

from tests.support.processes import clean_environment, free_port

gc.set_threshold(50_000)  # This loads first, and a tenth of a worker's time would go on collecting.

ON_POSTGRES = {"sqlite": False, "postgres": True}[os.environ.get("TEST_STORE", "sqlite")]
POSTGRES_PORT, REDIS_PORT = (free_port(), free_port()) if ON_POSTGRES else (None, None)

_scratch = tempfile.mkdtemp(prefix="shutbox-tests-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)

for _name in set(os.environ) - set(clean_environment()) - {"DJANGO_SETTINGS_MODULE"}:
    del os.environ[_name]
# XDG_DATA_HOME is inherited, so it also catches a command that a test runs without --data-dir.
os.environ |= {"SHUTBOX_DATA_DIR": _scratch, "XDG_DATA_HOME": _scratch, "SHUTBOX_RATE_LIMITS": "off"}
# Hundreds of programs start, and each would compile the whole source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
if ON_POSTGRES:
    os.environ["DATABASE_URL"] = f"postgres://shutbox@127.0.0.1:{POSTGRES_PORT}/postgres"
    os.environ["REDIS_URL"] = f"redis://127.0.0.1:{REDIS_PORT}"

from shutbox.settings import *  # noqa: E402, F403
from shutbox.settings import DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if not ON_POSTGRES:
    # A file, because the services' threads each open a connection of their own.
    DATABASES["default"]["TEST"] = {"NAME": f"{_scratch}/test.sqlite3"}
