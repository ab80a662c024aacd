"""Static files straight from the package: compressed, cached for ever, and with nothing to collect.

URLs carry an edition, a digest of all the files: /static/v1a2b3c4d5e/js/table.js. One prefix for all,
rather than a hash in each name, leaves the modules' relative imports working without a build step.
"""

import hashlib
import re
import shutil
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import django
from asgiref.sync import sync_to_async
from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponseBase
from servestatic.compress import Compressor
from servestatic.middleware import ServeStaticMiddleware

STATIC_PATH = re.compile(
    r"/static/(?:(?P<edition>v[0-9a-f]{10})/)?(?P<name>(?:[\w@-][\w.@-]*/?)++)", re.ASCII
)


def edition() -> str:
    """An installed package never changes. A checkout is looked at again each second, so edits show."""
    return _edition(int(time.monotonic()) if settings.IN_CHECKOUT else 0)


@lru_cache(maxsize=1)
def _edition(_moment: int) -> str:
    root = settings.SOURCE_DIR / "frontend" / "static"
    digest = hashlib.sha256(django.__version__.encode())  # The admin's files change with Django.
    for path in sorted(root.rglob("*")):
        with suppress(OSError):  # A folder, or an editor's passing file.
            digest.update(path.read_bytes() + path.relative_to(root).as_posix().encode())
    return f"v{digest.hexdigest()[:10]}"


def _cache() -> Path:
    return settings.DATA_DIR / "static-cache"


def forget_old_editions() -> None:
    for folder in _cache().glob("v*"):
        if folder.name != edition():
            shutil.rmtree(folder, ignore_errors=True)


def _compressed_copy(name: str, copy: Path) -> Path | None:
    """Put the file and its gzip side by side, as servestatic wants them. The package may be read-only."""
    source = finders.find(name)
    if not source or not Path(source).is_file():
        return None
    compressor = Compressor(use_brotli=False, use_zstd=False, quiet=True)
    try:
        copy.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=_cache()) as scratch:
            draft = shutil.copy2(source, scratch)
            packed = compressor.compress(draft) if compressor.should_compress(name) else []
            for path in map(Path, [*packed, draft]):  # The plain file goes last: it marks the pair as whole.
                path.replace(copy.with_name(path.name))
    except OSError:  # A full disk must not take the pages away too.
        return Path(source)
    return copy


class EditionStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(f"{edition()}/{name or ''}")


class StaticFilesMiddleware(ServeStaticMiddleware):  # type: ignore[misc]
    get_response: Callable[[HttpRequest], Awaitable[HttpResponseBase]]

    async def __call__(self, request: HttpRequest) -> HttpResponseBase:
        asked = STATIC_PATH.fullmatch(request.path_info[:200])
        path = await self._find(asked["name"]) if asked else None
        if not asked or not path:
            return await self.get_response(request)
        file = self.get_static_file(str(path), request.path_info)
        response: HttpResponseBase = await self.aserve(file, request)
        current = asked["edition"] == edition()
        response["Cache-Control"] = "max-age=31536000, public, immutable" if current else "no-cache"
        response["X-Content-Type-Options"] = "nosniff"
        return response

    async def _find(self, name: str) -> Path | None:
        copy = _cache() / edition() / name
        if copy.is_file():
            return copy
        return await sync_to_async(_compressed_copy, thread_sensitive=False)(name, copy)
