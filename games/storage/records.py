"""A game's record, read back from the log."""

from collections.abc import Iterator

from pydantic import TypeAdapter
from pydantic_core import to_json

from games import models
from games.engine.errors import gettext_noop as _
from games.engine.events import GameEnded, GameEvent, GameStarted, PlayerId
from games.engine.settings import Settings
from games.protocol import events as codec
from games.protocol.errors import NotFound
from games.protocol.record import FORMAT, Entrant, Record
from games.storage import row_keys

COMMITS_AT_ONCE = 80

SETTINGS = TypeAdapter(Settings)


def find(table_id: str, number: int) -> models.Game:
    game = models.Game.objects.filter(pk=row_keys.game(table_id, number)).first()
    if game is None:
        raise NotFound(_("This table has had no game %(number)s."), number=number)
    return game


def record(table_id: str, number: int) -> Record:
    """A game's whole record, in memory. The server streams `chunks` instead."""
    return Record.model_validate_json(b"".join(chunks(table_id, number)))


def chunks(table_id: str, number: int) -> Iterator[bytes]:
    """The record as JSON, in slices. The events come first, since the rest follows from them."""
    game = find(table_id, number)
    seats: set[PlayerId] = set()
    first = last = None
    for page in filter(None, _pages(game)):
        yield (b"," if first else b'{"events":[') + codec.encode(page)[1:-1].encode()
        first, last = first or page[0], page[-1]
        seats.update(seat for event in page for seat in getattr(event, "seats", ()))
    assert isinstance(first, GameStarted)
    players = models.Player.objects.filter(table_id=table_id).values_list("ref", "name", "level")
    settings = SETTINGS.validate_python(game.settings)
    rest = Record(
        format=FORMAT,
        number=game.number,
        settings=settings,
        players={
            ref: Entrant(name=name, level=level or None) for ref, name, level in players if ref in seats
        },
        commitment=first.commitment,
        restored=first.restored,
        salts=first.salts,
        seed=last.seed if isinstance(last, GameEnded) else None,
        events=[],
    )
    yield b"]," + to_json(rest, exclude={"events"})[1:]


def _pages(game: models.Game) -> Iterator[list[GameEvent]]:
    commits = models.Commit.objects.filter(table_id=game.table_id).order_by("version")
    if game.last_version is not None:
        commits = commits.filter(version__lte=game.last_version)
    version = game.first_version
    while True:
        texts = list(commits.filter(version__gte=version).values_list("events", flat=True)[:COMMITS_AT_ONCE])
        page: list[GameEvent] = []
        for event in (event for text in texts for event in codec.decode(text)):
            # The next game began after this one's row was read.
            if isinstance(event, GameStarted) and event.number != game.number:
                yield page
                return
            if isinstance(event, GameEvent):
                page.append(event)
        yield page
        if len(texts) < COMMITS_AT_ONCE:
            return
        version += COMMITS_AT_ONCE
