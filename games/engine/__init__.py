"""The game itself: immutable values and pure functions, on the standard library alone."""
