"""A reader that dies as one would at the hands of the system."""

import os
import signal


def read(*_arguments):
    os.kill(os.getpid(), signal.SIGKILL)
