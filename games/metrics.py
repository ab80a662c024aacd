"""What /metrics says about play."""

from prometheus_client import Counter, Gauge, Histogram

COMMITS = Counter("shutbox_commits", "Commands that were stored.")
CONFLICTS = Counter("shutbox_conflicts", "Commits that lost to another process, or repeated a command.")
REFUSALS = Counter("shutbox_refusals", "Refusals, by code.", ["code"])
WRITE_SECONDS = Histogram("shutbox_write_seconds", "Time taken to store one batch of commits.")
SOCKETS = Gauge("shutbox_sockets", "Open websockets.")
TABLES = Gauge("shutbox_tables_in_memory", "Tables that this process holds in memory.")
