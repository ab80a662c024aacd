"""What the pages call the computer's levels, weakest first."""

from django.utils.translation import gettext, gettext_lazy

LEVELS = {
    "beginner": gettext_lazy("Beginner"),
    "easy": gettext_lazy("Easy"),
    "medium": gettext_lazy("Medium"),
    "hard": gettext_lazy("Hard"),
    "expert": gettext_lazy("Expert"),
}


def shown_name(name: str, level: str | None) -> str:
    """A name for display. A computer is stored as its level's name, which would read as a person's."""
    word, space, number = name.partition(" ")
    if not level or word != level.title() or (space and not number.isdigit()):
        return name
    line = gettext("%(level)s computer %(number)s") if number else gettext("%(level)s computer")
    return line % {"level": LEVELS[level], "number": number}
