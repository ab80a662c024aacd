"""The translations: gathering them from a copy of the source, reading them, and finding them on a page."""

import shutil
import subprocess
import sys
from pathlib import Path

from babel.messages.pofile import read_po

from tests.support.processes import ROOT, clean_environment, find_program

SHIPPED = ["ar", "de", "es", "fr", "nl"]
DOMAINS = ["django", "djangojs"]
WORDS_SHOWN = """() => {
    const page = document.documentElement.cloneNode(true);
    for (const code of page.querySelectorAll("script, noscript, style, code, [translate=no]")) code.remove();
    const spoken = ["aria-label", "alt", "title", "placeholder", "data-done"];
    const words = [...page.querySelectorAll("*")].flatMap((element) => [
        ...spoken.map((name) => element.getAttribute(name)),
        ...[...element.childNodes].map((node) => node.nodeType === Node.TEXT_NODE && node.data),
    ]);
    return words.filter(Boolean);
}"""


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


def path_of(language, domain, root=ROOT):
    return root / "frontend" / "locale" / language / "LC_MESSAGES" / f"{domain}.po"


def catalogue(*where):
    with path_of(*where).open("rb") as file:
        return read_po(file)


def forms(text):
    return [text] if isinstance(text, str) else text
