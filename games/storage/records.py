"""A game's record, read back from the log."""

from collections.abc import Iterator

from pydantic_core import to_json

from games import models
from games.engine.errors import gettext_noop as _
from games.engine.events import GameEnded, GameEvent, GameStarted, PlayerId
from games.protocol import events as codec
from games.protocol.errors import NotFound
from games.protocol.record import Entrant, Record
from games.storage import row_keys

COMMITS_AT_ONCE = 150


def find(table_id: str, number: int) -> models.Game:
    game = models.Game.objects.filter(pk=row_keys.game(table_id, number)).first()
    if game is None:
        raise NotFound(_("This table has had no game %(number)s."), number=number)
    return game


def record(table_id: str, number: int) -> Record:
    """All in memory at once. A server uses `chunks`."""
    game = find(table_id, number)
    events = [event for page in _pages(game) for event in page]
    return _record(game, events[0], events[-1], _seats(events), events)


def chunks(table_id: str, number: int) -> Iterator[bytes]:
    """The record as JSON, in slices. The events come first, since the rest follows from them."""
    game = find(table_id, number)
    seats: set[PlayerId] = set()
    first = last = None
    for page in filter(None, _pages(game)):
        yield (b"," if first else b'{"events":[') + codec.encode(page)[1:-1].encode()
        first, last = first or page[0], page[-1]
        seats |= _seats(page)
    assert first is not None
    assert last is not None
    yield b"]," + to_json(_record(game, first, last, seats, []), exclude={"events"})[1:]


def _record(
    game: models.Game, first: GameEvent, last: GameEvent, seats: set[PlayerId], events: list[GameEvent]
) -> Record:
    assert isinstance(first, GameStarted)
    players = models.Player.objects.filter(table_id=game.table_id).values_list("ref", "name", "level")
    return Record(
        format="shutbox-game/1",
        number=game.number,
        settings=game.settings,
        players={
            ref: Entrant(name=name, level=level or None) for ref, name, level in players if ref in seats
        },
        commitment=first.commitment,
        salts=first.salts,
        seed=last.seed if isinstance(last, GameEnded) else None,
        events=events,
    )


def _seats(events: list[GameEvent]) -> set[PlayerId]:
    return {seat for event in events for seat in getattr(event, "seats", ())}


def _pages(game: models.Game) -> Iterator[list[GameEvent]]:
    commits = models.Commit.objects.filter(table_id=game.table_id).order_by("version")
    version = game.first_version
    while True:
        texts = list(commits.filter(version__gte=version).values_list("events", flat=True)[:COMMITS_AT_ONCE])
        page: list[GameEvent] = []
        for text in texts:
            page += [event for event in codec.decode(text) if isinstance(event, GameEvent)]
            if page and isinstance(page[-1], GameEnded):
                yield page
                return
        yield page
        if len(texts) < COMMITS_AT_ONCE:
            return
        version += COMMITS_AT_ONCE
