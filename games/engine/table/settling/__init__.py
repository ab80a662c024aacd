"""Settling up: the list of who pays whom, what people have said about it, and the kitty's account."""

from games.engine.table.settling.events import LinkShown, SettlingEvent
from games.engine.table.settling.parties import HOUSE
from games.engine.table.settling.state import Settling

__all__ = ["HOUSE", "LinkShown", "Settling", "SettlingEvent"]
