"""Answers that grow with a table's history, and so are streamed."""

from collections.abc import Iterator

from django.http import HttpRequest, StreamingHttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.utils.http import content_disposition_header

from games.storage.slices import gzipped, in_slices


def download(
    request: HttpRequest,
    table_id: str,
    chunks: Iterator[bytes],
    content_type: str,
    filename: str | None = None,
) -> StreamingHttpResponse:
    """A streamed download. `chunks` may query as it goes, but must hold no cursor between chunks."""
    headers = {"Vary": "Accept-Encoding", "Cache-Control": "no-store"}
    if filename:
        headers["Content-Disposition"] = content_disposition_header(True, filename) or ""
    # Django's middleware would make each chunk its own gzip member, and browsers read only the first.
    if re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
        chunks, headers["Content-Encoding"] = gzipped(chunks), "gzip"
    return StreamingHttpResponse(in_slices(table_id, chunks), content_type, headers=headers)
