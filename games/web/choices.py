"""What the settings form offers, and what the pages call it."""

from dataclasses import asdict, fields
from typing import Any, get_args

from django.utils.translation import gettext_lazy as _

from games.engine import presets
from games.engine.formats import REFEREES
from games.engine.formats.referee import Referee
from games.engine.rules import BOX_SIZES, Rules
from games.engine.settings import MAX_DECIMALS

BOX_WORDS = {
    "classic": (_("Classic"), _("Nine tiles, as in most pubs.")),
    "full_house": (_("Full House"), _("Twelve tiles: a rare box to shut.")),
    "jackpot": (_("Jackpot"), _("One tile a roll: either die, or their sum.")),
    "digital": (_("Digital"), _("Leave 1, 2 and 5 open and you score 125.")),
    "three_down": (_("Three Down"), _("The 1, 2 and 3 start shut.")),
    "two_tiles": (_("Two Tiles"), _("At most two tiles for each roll.")),
    "odds": (_("Odds"), _("Only the odd tiles start open.")),
    "evens": (_("Evens"), _("Only the even tiles start open.")),
    "tile_count": (_("Tile Count"), _("Each tile left open scores one.")),
}


def choices() -> dict[str, Any]:
    boxes = [(words, asdict(presets.BOXES[key])) for key, words in BOX_WORDS.items()]
    return {
        "boxes": [{"name": name, "about": about, "rules": rules} for (name, about), rules in boxes],
        "rules": {rule.name: get_args(rule.type) for rule in fields(Rules)} | {"tiles": list(BOX_SIZES)},
        "decimals": list(range(MAX_DECIMALS + 1)),
        "reads": {kind: _reads(referee) for kind, referee in REFEREES.items()},
    }


def _reads(referee: Referee) -> list[str]:
    also = {"endless": "rounds" in referee.reads and not referee.needs_rounds, "ante": referee.has_ante}
    return [*referee.reads, *(setting for setting, read in also.items() if read)]
