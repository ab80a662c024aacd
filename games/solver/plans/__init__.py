"""Whole rounds and games solved ahead of play, one kind to a file, and the cache that keeps them."""
