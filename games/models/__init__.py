"""What is stored. Commits are the truth; the other rows follow from them, in the same transaction.

Primary keys are paths such as `TABLE/g3/r2`. A row's key is known before it is written, so one statement
can store the rows of many tables, and a backup moves between databases without renumbering.
"""

from games.models.games import Game, Round, Seat, Turn
from games.models.ledger import LedgerEntry, Pool
from games.models.tables import Commit, Key, Player, Table

__all__ = ["Commit", "Game", "Key", "LedgerEntry", "Player", "Pool", "Round", "Seat", "Table", "Turn"]
