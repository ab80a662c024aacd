"""Lines of JSON that end with their own SHA-256: the form of a backup and of an exported table."""

import base64
import hashlib
import json
from collections.abc import Iterable
from datetime import date


class Seal:
    def __init__(self) -> None:
        self._digest = hashlib.sha256()
        self._encoder = json.JSONEncoder(separators=(",", ":"), default=_as_text)

    def lines(self, items: Iterable[object]) -> bytes:
        """Encode items as lines, and add them to the digest.

        It omits line ends, which an editor may change.
        """
        encoded = [self._encoder.encode(item).encode() for item in items]
        self._digest.update(b"".join(encoded))
        return b"\n".join([*encoded, b""])

    def last_line(self) -> bytes:
        return self._encoder.encode({"sha256": self._digest.hexdigest()}).encode() + b"\n"


def _as_text(value: object) -> str:
    """A value that JSON lacks, as the text that its field's `to_python` reads back."""
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return str(value)
