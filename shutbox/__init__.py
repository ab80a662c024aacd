"""The Django project (settings, the server and the command line), and the public Python names."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from shutbox.toolkit import Client, Invalid, Refusal, Rules, best_move, odds

__all__ = ["Client", "Invalid", "Refusal", "Rules", "best_move", "odds"]

# Hidden from type checkers, to which `__getattr__` would make any misspelt name look real.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Import the toolkit lazily, since the server imports this package and must not load NumPy."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("shutbox.toolkit"), name)

    def __dir__() -> list[str]:
        return __all__
