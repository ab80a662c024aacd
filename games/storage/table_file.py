"""One table as a file, `shutbox-table/1`: gzipped, sealed lines of JSON.

{"format": "shutbox-table/1", "release": "2.0.0", "id": "...", "opened_at": "...", "solo": false,
 "version": 37, "former_codes": [...], "keys": [[player, generation, hash], ...],
 "recovery_keys": [[number, hash], ...]}
[1, 1767225600000, [events]]    each commit's version, time in ms and events
{"sha256": "..."}

The owner plays too, so the file leaves out a commit's `seed`. A revealed seed is in its game's events.
It also leaves out stored replies, from which this server's secret would make the recovery key.
"""

from collections.abc import Iterator
from importlib.metadata import version
from typing import Annotated, Literal

from django.db.models import Max
from pydantic import AwareDatetime, BaseModel, Field
from pydantic_core import from_json

from games import models
from games.storage.instant import at_one_instant
from games.storage.seal import Seal
from games.storage.slices import gzipped

FORMAT: Literal["shutbox-table/1"] = "shutbox-table/1"
COMMITS_AT_ONCE = 200

Code = Annotated[str, Field(pattern=r"^[A-Z0-9]{6}$")]
Digest = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
Count = Annotated[int, Field(ge=0, lt=2**31)]


class Header(BaseModel):
    format: Literal["shutbox-table/1"]
    release: Annotated[str, Field(pattern=r"^\d{1,4}\.\d{1,4}(\.[\w.+]{1,30})?$")]
    id: Annotated[str, Field(pattern=r"^[0-9a-z]{12,16}$")]
    opened_at: AwareDatetime
    solo: bool
    version: Annotated[Count, Field(ge=1)]
    former_codes: Annotated[list[Code], Field(max_length=100)]
    keys: list[tuple[str, Count, Digest]]
    recovery_keys: list[tuple[Count, Digest]]


def chunks(table_id: str) -> Iterator[bytes]:
    """The table as it stands when the first chunk is read. No cursor is held between chunks."""
    return gzipped(_lines(table_id))


def _lines(table_id: str) -> Iterator[bytes]:
    seal, header = Seal(), _header(table_id)
    yield seal.lines([header.model_dump(mode="json")])
    log = models.Commit.objects.filter(table_id=table_id, version__lte=header.version).order_by("version")
    for done in range(0, header.version, COMMITS_AT_ONCE):
        page = log.filter(version__gt=done).values_list("version", "at", "events")[:COMMITS_AT_ONCE]
        yield seal.lines([number, at, from_json(events)] for number, at, events in page)
    yield seal.last_line()


def _header(table_id: str) -> Header:
    with at_one_instant():
        table = models.Table.with_deleted.defer("snapshot").get(pk=table_id)
        keys = models.Key.objects.filter(player__table=table).order_by("pk")
        return Header(
            format=FORMAT,
            release=version("shutbox"),
            id=table.pk,
            opened_at=table.opened_at,
            solo=table.solo,
            version=table.commits.aggregate(newest=Max("version"))["newest"],
            former_codes=table.former_codes.split(),
            keys=list(keys.values_list("player__ref", "generation", "digest")),
            recovery_keys=list(table.recovery_keys.order_by("number").values_list("number", "digest")),
        )
