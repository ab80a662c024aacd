"""`shutbox` with Windows' event loop: no uvloop, and only a `select` that takes at most 512 sockets."""

import select
import selectors
import sys

from shutbox.cli import main


def limited(readers, writers, errors, timeout):
    if max(len(readers), len(writers)) > 512:
        raise ValueError("too many file descriptors in select()")
    return select.select(readers, writers, errors, timeout)


if __name__ == "__main__":
    sys.modules["uvloop"] = None
    selectors.DefaultSelector = selectors.SelectSelector
    selectors.SelectSelector._select = staticmethod(limited)
    sys.exit(main())
