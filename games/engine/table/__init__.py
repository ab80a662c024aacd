"""The table around its games: who sits at it, who runs it, and its book."""
