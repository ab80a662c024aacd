"""`make messages`, run on a copy of the source."""

import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.processes import ROOT, clean_environment, find_program


def copy_source(copy):
    """Without its translations."""
    for package in ("shutbox", "games", "frontend"):
        shutil.copytree(
            ROOT / package, copy / package, ignore=shutil.ignore_patterns("__pycache__", "locale")
        )
    for name in ("manage.py", "Makefile"):
        shutil.copy(ROOT / name, copy)
    return copy


def make_messages(copy, language):
    find_program("msgfmt")
    tools = [f"BIN={Path(sys.executable).parent}", "--old-file=.venv/runs"]
    subprocess.run(
        ["make", "messages", f"LOCALE={language}", *tools], cwd=copy, env=clean_environment(), check=True
    )
