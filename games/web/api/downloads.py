"""Answers that grow with a table's history. They are streamed, and counted against the address."""

from collections.abc import AsyncIterator, Iterator

from django.db import connection
from django.http import HttpRequest, StreamingHttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.utils.http import content_disposition_header

from games import limits
from games.storage.slices import charged, gzipped, in_slices
from games.web import asking


def download(
    request: HttpRequest,
    table_id: str,
    chunks: Iterator[bytes],
    content_type: str,
    filename: str | None = None,
) -> StreamingHttpResponse:
    """For a view that is not async. `chunks` queries as it goes, and holds no cursor between chunks."""
    address = asking.address(request)
    limits.DOWNLOADS.check(address)
    limits.DOWNLOADED_BYTES.check(address)
    connection.close()  # Django would keep it from the pool until the last chunk had gone.
    chunks = charged(address, chunks)
    headers = {"Vary": "Accept-Encoding", "Cache-Control": "no-store"}
    if filename:
        headers["Content-Disposition"] = content_disposition_header(True, filename) or ""
    # Django's middleware would gzip each chunk apart, and browsers stop reading after the first.
    if re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
        chunks, headers["Content-Encoding"] = gzipped(chunks), "gzip"
    return StreamingHttpResponse(_streamed(address, table_id, chunks), content_type, headers=headers)


async def _streamed(address: str, table_id: str, chunks: Iterator[bytes]) -> AsyncIterator[bytes]:
    with limits.DOWNLOADS.counted(address):
        async for chunk in in_slices(table_id, chunks):
            yield chunk
