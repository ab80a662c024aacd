"""Finished games' records and reviews. Each is made once, however many ask for it together."""
