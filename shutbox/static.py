"""Static files straight from the package: compressed, cached for ever, and with nothing to collect.

URLs carry an edition, a digest of all the files: /static/v1a2b3c4d5e/js/table.js. One prefix for all,
rather than a hash in each name, leaves the modules' relative imports working without a build step.
"""

import asyncio
import hashlib
import re
import shutil
import tempfile
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace

import django
from asgiref.typing import ASGIReceiveCallable, ASGISendCallable, HTTPScope
from cachetools.func import ttl_cache
from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.core.handlers.asgi import ASGIRequest
from servestatic.asgi import ServeStaticASGI
from servestatic.compress import Compressor
from servestatic.responders import StaticFile

STATIC_PATH = re.compile(
    r"/static/(?:(?P<edition>v[0-9a-f]{10})/)?(?P<name>(?:[\w@-][\w.@-]*/?)++)", re.ASCII
)
# A comment that has its lines to itself. Others stay, since only a parser can tell them from a string.
COMMENT = re.compile(rb"(?m)^ *(?:/\*[^*]*\*+(?:[^/*][^*]*\*+)*/|//.*)\r?$")
FOR_EVER = b"max-age=31536000, public, immutable"


_last = SimpleNamespace(edition="")  # All that the event loop reads, so that it never walks the files.


def edition() -> str:
    """The current edition, for a page that is being rendered on a thread. An installed one never changes."""
    if settings.IN_CHECKOUT or not _last.edition:
        _last.edition = _digest(_listing())
    return str(_last.edition)


@ttl_cache(maxsize=1, ttl=1)
def _listing() -> tuple[tuple[Path, int, int], ...]:
    """Each file with its size and time, so that an edit in a checkout shows without reading the rest."""
    found = []
    for path in sorted(_source().rglob("*")):
        with suppress(OSError):  # An editor's passing file.
            found.append((path, (status := path.stat()).st_size, status.st_mtime_ns))
    return tuple(found)


@lru_cache(maxsize=1)
def _digest(listing: tuple[tuple[Path, int, int], ...]) -> str:
    digest = hashlib.sha256(django.__version__.encode())  # The admin's files change with Django.
    for path, *_ in listing:
        with suppress(OSError):  # A folder.
            digest.update(path.read_bytes() + path.relative_to(_source()).as_posix().encode())
    return f"v{digest.hexdigest()[:10]}"


def _source() -> Path:
    return settings.SOURCE_DIR / "frontend" / "static"


def _cache() -> Path:
    return settings.DATA_DIR / "static-cache"


def forget_old_editions() -> None:
    for folder in _cache().glob("v*"):
        if folder.name != edition():
            shutil.rmtree(folder, ignore_errors=True)


def without_comments(source: bytes) -> bytes:
    """Shrinks a phone's first load. Blank lines remain, so that errors still give true line numbers."""
    return COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), source)


def _compressed_copy(name: str, copy: Path) -> Path | None:
    """Put the file and its gzip side by side, as servestatic wants them. The package may be read-only."""
    source = finders.find(name)
    if not source or not Path(source).is_file():
        return None
    compressor = Compressor(use_brotli=False, use_zstd=False, quiet=True)
    try:
        copy.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=_cache()) as scratch:
            draft = shutil.copyfile(source, Path(scratch, copy.name))
            if name.startswith(("js/", "css/")):  # Ours. Vendored files keep their licence notices.
                draft.write_bytes(without_comments(draft.read_bytes()))
            packed = compressor.compress(str(draft)) if compressor.should_compress(name) else []
            for path in map(Path, [*packed, draft]):  # The plain file goes last: it marks the pair as whole.
                path.replace(copy.with_name(path.name))
    except OSError:  # A full disk must not take the pages away too.
        return Path(source)
    return copy


class EditionStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(f"{edition()}/{name or ''}")


class StaticFiles(ServeStaticASGI):  # type: ignore[misc]
    """In front of Django, and with no thread: a page asks for dozens of small files, and a room at once."""

    def __init__(self, application: Callable[..., Awaitable[None]]) -> None:
        types = {".webmanifest": "application/manifest+json"}
        super().__init__(application, max_age=None, allow_all_origins=False, mimetypes=types)
        edition()  # Before the loop starts.

    async def __call__(self, scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        asked = STATIC_PATH.fullmatch(scope["path"][:200])
        file = await self._find(asked["name"]) if asked else None
        if not asked or not file:
            await self.application(scope, receive, send)
            return
        response = file.get_response(scope["method"], ASGIRequest(scope, BytesIO()).META)
        with response.file or BytesIO() as opened:
            body = opened.read()
        headers = [(name.encode(), value.encode()) for name, value in response.headers]
        lifetime = FOR_EVER if asked["edition"] == _last.edition else b"no-cache"
        headers += [(b"Cache-Control", lifetime), (b"X-Content-Type-Options", b"nosniff")]
        status = int(response.status)
        await send({"type": "http.response.start", "status": status, "headers": headers, "trailers": False})
        await send({"type": "http.response.body", "body": body, "more_body": False})

    async def _find(self, name: str) -> StaticFile | None:
        copy = _cache() / _last.edition / name
        path = copy if copy.is_file() else await asyncio.to_thread(_compressed_copy, name, copy)
        return path and self.get_static_file(str(path), name)
