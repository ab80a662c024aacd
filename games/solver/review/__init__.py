"""Finished games, gone through move by move."""
