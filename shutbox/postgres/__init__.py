"""Django's PostgreSQL backend, made to notice a database that hangs, is full, or has come back."""

import math
from dataclasses import dataclass


@dataclass
class Watch:
    """The backend's shared state. It is kept apart from the backend, whose driver may not be installed."""

    # How long a query may get no response, in seconds. Only a server sets it: a migration may take its time.
    patience: float = math.inf
    disk_full_at: float = -math.inf


watch = Watch()
