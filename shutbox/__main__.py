"""`python -m shutbox` is the `shutbox` command."""

import sys

from shutbox.cli import main

if __name__ == "__main__":
    sys.exit(main())
