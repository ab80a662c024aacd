"""A game's record, read back from the log."""

from games import models
from games.engine.errors import gettext_noop as _
from games.engine.events import GameEnded, GameEvent, GameStarted
from games.protocol import events as codec
from games.protocol.errors import NotFound
from games.protocol.record import Entrant, Record
from games.storage import row_keys


def record(table_id: str, number: int) -> Record:
    game = models.Game.objects.filter(pk=row_keys.game(table_id, number)).first()
    if game is None:
        raise NotFound(_("This table has had no game %(number)s."), number=number)
    events = _events(game)
    start, last = events[0], events[-1]
    assert isinstance(start, GameStarted)
    refs = {seat for event in events for seat in getattr(event, "seats", ())}
    players = models.Player.objects.filter(table_id=table_id).values_list("ref", "name", "level")
    return Record(
        format="shutbox-game/1",
        number=number,
        settings=game.settings,
        players={ref: Entrant(name=name, level=level or None) for ref, name, level in players if ref in refs},
        commitment=start.commitment,
        salts=start.salts,
        seed=last.seed if isinstance(last, GameEnded) else None,
        events=events,
    )


def _events(game: models.Game) -> list[GameEvent]:
    commits = models.Commit.objects.filter(table_id=game.table_id, version__gte=game.first_version)
    if game.last_version is not None:
        commits = commits.filter(version__lte=game.last_version)
    events: list[GameEvent] = []
    for text in commits.order_by("version").values_list("events", flat=True):
        events += [event for event in codec.decode(text) if isinstance(event, GameEvent)]
        if isinstance(events[-1], GameEnded):  # It may have ended since its row was read.
            break
    return events
