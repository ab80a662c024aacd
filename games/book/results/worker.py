"""Reading a file in a process of its own, where a slow or huge one can neither stall nor starve a table."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

import games
from games.book.results.dates import Order
from games.book.results.reading import Results, read
from games.book.results.sheets import TooLarge, unreadable
from games.engine.errors import Refusal
from games.engine.errors import gettext_noop as _

PATIENCE_SECONDS = 60


def read_apart(data: bytes, order: Order | None) -> Results:
    """Blocks until it is read. Files are rare, so no process is kept waiting for them."""
    try:
        done = subprocess.run(  # noqa: S603 - Our own interpreter and module.
            [sys.executable, "-m", __name__],
            input=pickle.dumps((data, order)),
            stdout=subprocess.PIPE,
            cwd=Path(games.__file__).parents[1],  # So that it runs this copy of the code.
            timeout=PATIENCE_SECONDS,
            check=True,
        )
    except subprocess.SubprocessError:
        raise TooLarge(_("That file is too much to read. Save the results alone, as CSV.")) from None
    answer: Results | Refusal = pickle.loads(done.stdout)  # noqa: S301 - From our own child.
    if isinstance(answer, Refusal):
        raise answer
    return answer


def _answer(data: bytes, order: Order | None) -> Results | Refusal:
    try:
        return read(data, order)
    except Refusal as refusal:
        return refusal
    except Exception:  # A damaged workbook fails in as many ways as it has parts.
        return unreadable()


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    sys.modules["numpy"] = None  # type: ignore[assignment]  # openpyxl would load it, for nothing.
    pickle.dump(_answer(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)  # noqa: S301 - From our parent.
