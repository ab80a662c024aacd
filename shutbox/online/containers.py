"""Noticing a container whose tables would go with it at the next deploy."""

import logging
import os
from pathlib import Path

from django.db import connection

logger = logging.getLogger(__name__)

# Our Dockerfile and Podman set the first. The rest are set by Fly.io, Railway, Render, Heroku and Cloud Run.
SIGNS = ("container", "FLY_APP_NAME", "RAILWAY_ENVIRONMENT_NAME", "RENDER", "DYNO", "K_SERVICE")


def warn_if_data_would_be_lost() -> None:
    if connection.vendor != "sqlite" or not any(sign in os.environ for sign in SIGNS):
        return
    folder = Path(connection.settings_dict["NAME"]).resolve().parent
    if not is_on_a_volume(folder):
        logger.warning(
            "Every table will be LOST when this container is replaced, because %s is not on a volume. "
            "Mount one there, or set DATABASE_URL to a PostgreSQL.",
            folder,
        )


def is_on_a_volume(folder: Path) -> bool:
    return any(os.path.ismount(path) for path in (folder, *folder.parents) if path != path.parent)
