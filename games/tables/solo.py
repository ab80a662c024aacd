"""Playing alone or against the computer, at a table that is used again and that needs no password."""

from dataclasses import replace

from django.conf import settings

from games import database, models
from games.engine.errors import TableLocked
from games.engine.errors import gettext_noop as _
from games.engine.settings import SoloGoal
from games.engine.table import hosting, seating
from games.engine.table.events import Event
from games.engine.table.player import Level
from games.identity import my_tables
from games.storage.changes import Decision
from games.storage.store import Stored
from games.tables.actions import dice_of
from games.tables.live import LiveTable

MOST_LOOKED_AT = 20


def usual_code(phone: str | None, level: Level | None) -> str | None:
    """Where this phone last played a computer of this level, or played alone."""
    for table in my_tables.solo(phone).prefetch_related("players")[:MOST_LOOKED_AT]:
        seated = sorted(player.level for player in table.players.all() if player.status == "seated")
        if seated == (["", level] if level else [""]):
            return table.code
    return None


async def lay_out(live: LiveTable, name: str | None, level: Level | None, goal: SoloGoal | None) -> None:
    """Make the table what was asked for. An unfinished game goes on, unless it was for another goal."""

    def decide(stored: Stored) -> Decision:
        table = stored.table
        events: list[Event] = []
        if name and table.players[hosting.FOUNDER].name != name:
            events += seating.rename(table, hosting.FOUNDER, name)
        if goal and goal != table.settings.solo_goal:
            if table.playing:
                events += hosting.end(table, hosting.FOUNDER, dice_of(stored))
            events += hosting.configure(table.after(events), replace(table.settings, solo_goal=goal))
        if level and len(table.roster) == 1:
            events += seating.add_computer(table.after(events), level, dice_of(stored))
        return Decision(events)

    await live.submit(decide)


async def require_guests_allowed(table_id: str) -> None:
    """Not at a table that was opened without the password that a table for others needs."""
    solo = models.Table.objects.filter(pk=table_id, solo=True)
    if (settings.HOST_PASSWORD or settings.HOST_BY_LINK) and await database.run(solo.exists, share=table_id):
        raise TableLocked(_("This table is for playing alone. To play with friends, host a table."))
