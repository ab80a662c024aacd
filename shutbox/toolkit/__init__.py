"""What notebooks and bots import from `shutbox`. Nothing here may load Django."""

from games.engine.errors import Invalid, Refusal
from games.engine.rules import Rules
from shutbox.toolkit.answers import best_move, odds
from shutbox.toolkit.client import Client

__all__ = ["Client", "Invalid", "Refusal", "Rules", "best_move", "odds"]
