"""Backups: writing one, taking them by themselves, and choosing which to keep."""
