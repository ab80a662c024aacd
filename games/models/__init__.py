"""What is stored. Commits are the truth; the other rows follow from them, in the same transaction.

Primary keys are paths such as `TABLE/g3/r2`. A row's key is known before it is written, so one statement
can store the rows of many tables, and a backup moves between databases without renumbering.
"""

from games.models.alarms import Alarm
from games.models.appraisals import Appraisal
from games.models.games import Game, Intervention, Reopening, Round, Seat, TakenDown, Turn
from games.models.league import Club, Import, Season
from games.models.ledger import LedgerEntry, Pool
from games.models.tables import Commit, Key, PersonalLink, Player, RecoveryKey, Table
from games.models.uptime import Outage, Uptime

__all__ = [
    "Alarm",
    "Appraisal",
    "Club",
    "Commit",
    "Game",
    "Import",
    "Intervention",
    "Key",
    "LedgerEntry",
    "Outage",
    "PersonalLink",
    "Player",
    "Pool",
    "RecoveryKey",
    "Reopening",
    "Round",
    "Season",
    "Seat",
    "Table",
    "TakenDown",
    "Turn",
    "Uptime",
]
