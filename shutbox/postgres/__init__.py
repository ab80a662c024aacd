"""Django's PostgreSQL backend, made to notice a database that hangs, is full, or has come back."""

import math
from dataclasses import dataclass


@dataclass
class Watch:
    """Kept apart from the backend, whose driver may not be installed."""

    # The seconds of silence that a query may meet. Only serving sets it: a migration may take its time.
    patience: float = math.inf
    disk_full_at: float = -math.inf


watch = Watch()
