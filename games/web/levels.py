"""What the pages call the computer's levels, weakest first."""

from django.utils.translation import gettext_lazy

LEVELS = {
    "beginner": gettext_lazy("Beginner"),
    "easy": gettext_lazy("Easy"),
    "medium": gettext_lazy("Medium"),
    "hard": gettext_lazy("Hard"),
    "expert": gettext_lazy("Expert"),
}
