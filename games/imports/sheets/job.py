"""What is sent to a worker with a file, and what comes back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from games.imports.sheets import view
from games.imports.sheets.mapping import SheetMapping
from games.imports.sheets.memory import Choice, Memory
from games.imports.sheets.questions import Question
from games.imports.sheets.results import Results

TASK = "games.imports.sheets.reading:read"
SECONDS = 30
MEGABYTES = 210  # The watchdog polls, so a reader can overshoot this by some 50 MB.


@dataclass(frozen=True)
class Request:
    today: date
    mapping: SheetMapping = field(default_factory=SheetMapping)
    memory: Memory = Memory("", {})
    recall: Mapping[str, str] = field(default_factory=dict)  # Earlier choices, to use in place of `mapping`.
    for_page: bool = False  # Whether someone is there to see the sheet, and to confirm a guess.
    tab: str | None = None
    page: int | None = None


@dataclass
class Reading:
    """A worker's answer, which has either `results` or a `question`."""

    mapping: SheetMapping
    results: Results | None = None
    question: Question | None = None
    ignored: list[str] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    tabs: dict[str, bool] = field(default_factory=dict)  # Whether each is read.
    page: view.SheetPage | None = None
    encoding: str | None = None  # Set only if the encoding had to be guessed.
