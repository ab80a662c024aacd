"""Changed copies of the engine's frozen states."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dataclasses import replace
else:

    def replace(value, /, **changes):
        """`dataclasses.replace` at a tenth of the cost. Only for classes with no slots or `__post_init__`."""
        copy = object.__new__(type(value))
        object.__setattr__(copy, "__dict__", value.__dict__ | changes)
        return copy


__all__ = ["replace"]
