"""Log lines that are safe to paste into a bug report."""

import logging
import re
from collections.abc import Iterable

# Long runs of letters and digits are tokens, seeds and signatures. The names in a traceback are not:
# they have no digit, and do not mix their cases for thirty-two characters on end.
SECRET = re.compile(
    r"(?<![\w-])(?:(?=[\w-]*\d)[\w-]{22,}|(?=[\w-]*[A-Z])(?=[\w-]*[a-z])[\w-]{32,})", flags=re.ASCII
)
MIGRATION = re.compile(r"\d{4}_[a-z_]+")
PASSWORD = re.compile(r"(?<=://)[^/\s@]*@")


class DiscreetFormatter(logging.Formatter):
    """Hides anything shaped like a secret, even inside a traceback or a database's own message."""

    def __init__(self, shown: Iterable[object] = ()) -> None:
        """`shown` are folders, whose names may look like secrets and are needed whole."""
        super().__init__("%(asctime)s %(levelname)s %(name)s[%(process)d] %(message)s", "%Y-%m-%d %H:%M:%S")
        longest_first = sorted(map(str, shown), key=len, reverse=True)
        self._shown = re.compile(f"({'|'.join(map(re.escape, longest_first)) or '(?!)'})")

    def format(self, record: logging.LogRecord) -> str:
        parts = self._shown.split(PASSWORD.sub("[hidden]@", super().format(record)))
        parts[::2] = [SECRET.sub(_hide, part) for part in parts[::2]]
        return "".join(parts)


def _hide(match: re.Match[str]) -> str:
    return match[0] if MIGRATION.fullmatch(match[0]) else "[hidden]"
