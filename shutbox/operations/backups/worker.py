"""The entry point of a backup's worker process. Django is not set up yet, so models are imported late."""

import os
from pathlib import Path

import django


def run(directory: str, secret: str, site: str, state: str) -> Path | str | None:
    """Returns the new backup, None if none was needed, or how the database is damaged."""
    os.chdir(directory)  # The server's own, since a setting may be a relative path.
    django.setup()

    from django.db import Error, connection  # noqa: PLC0415

    from shutbox.operations.backups.rotation import rotate  # noqa: PLC0415
    from shutbox.operations.errors import CannotProceed, Damaged  # noqa: PLC0415

    try:
        return rotate(secret, site, state)
    except Damaged as damage:
        return str(damage)
    except (Error, OSError) as error:
        raise CannotProceed(" ".join(str(error).split())) from None
    finally:
        connection.close()
