"""What the settings form offers, and what the pages call it."""

from dataclasses import asdict
from typing import Any, get_args

from django.utils.translation import gettext_lazy as _

from games.engine.rules import BOX_SIZES, OneDie, Pay, Rules, Scoring
from games.engine.settings import MAX_DECIMALS

BOXES = {
    "classic": (_("Classic"), _("Nine tiles, as in most pubs."), Rules()),
    "full-house": (_("Full House"), _("Twelve tiles: a rare box to shut."), Rules(tiles=12)),
    "jackpot": (_("Jackpot"), _("One tile a roll: either die, or their sum."), Rules(pay="jackpot")),
    "digital": (_("Digital"), _("Leave 1, 2 and 5 open and you score 125."), Rules(scoring="digital")),
    "three-down": (_("Three Down"), _("The 1, 2 and 3 start shut."), Rules(start=(4, 5, 6, 7, 8, 9))),
    "two-tiles": (_("Two Tiles"), _("At most two tiles for each roll."), Rules(pay="two_at_most")),
    "odds": (_("Odds"), _("Only the odd tiles start open."), Rules(start=(1, 3, 5, 7, 9))),
    "evens": (_("Evens"), _("Only the even tiles start open."), Rules(start=(2, 4, 6, 8))),
    "tile-count": (_("Tile Count"), _("Each tile left open scores one."), Rules(scoring="count")),
}


def choices() -> dict[str, Any]:
    menus = {"pay": Pay, "one_die": OneDie, "scoring": Scoring}
    return {
        "boxes": [
            {"name": name, "about": about, "rules": asdict(box)} for name, about, box in BOXES.values()
        ],
        "rules": {"tiles": list(BOX_SIZES)} | {name: get_args(menu) for name, menu in menus.items()},
        "decimals": list(range(MAX_DECIMALS + 1)),
        "reads": {
            "rounds": ["rounds", "endless", "equal_turns", "ante"],
            "totals": ["rounds", "equal_turns", "ante"],
            "knockout": ["limit", "equal_turns", "ante"],
            "race": ["limit", "equal_turns", "ante"],
            "tug": [],
        },
    }
