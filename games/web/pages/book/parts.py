"""A page of the book in parts, so that an open page is sent only the parts that it lacks.

HTML comments mark the parts, since they are valid anywhere and escaped text cannot forge one. The page's live
area is a part too: the reader's own lines, with a placeholder for each shared part. The client is
js/book/live.js.
"""

import re
from collections.abc import Collection
from hashlib import blake2s
from typing import Any

LIVE = "<!--live-->"
END_OF_LIVE = "<!--/live-->"

_GAP = re.compile(r"<!--part:(\w+)-->")


def digest(text: str) -> str:
    return blake2s(text.encode(), digest_size=8).hexdigest()


class Parts:
    """The shared parts of one reader's page."""

    def __init__(self, you: Collection[str]) -> None:
        self._you = you
        self._found: dict[str, str] = {}

    def gap_for(self, html: str) -> str:
        """Keep a shared part, with the reader's own rows marked, and return its placeholder."""
        for ref in self._you:
            html = html.replace(f'data-player="{ref}"', f'data-player="{ref}" class="you"')
        self._found[name := digest(html)] = html
        return f"<!--part:{name}--><!--/part-->"

    def whole(self, page: str, version: int) -> str:
        page = page.replace(LIVE, f"<!--live:{version}:{digest(_live_area(page))}-->")
        return _GAP.sub(lambda gap: gap[0] + self._found[gap[1]], page)

    def changes(self, page: str, version: int, held: Collection[str]) -> dict[str, Any]:
        live = _live_area(page)
        parts = self._found | {(name := digest(live)): live}
        return {"version": version, "live": name, "parts": {n: parts[n] for n in parts if n not in held}}


def _live_area(page: str) -> str:
    return page.partition(LIVE)[2].partition(END_OF_LIVE)[0]
