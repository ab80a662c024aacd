"""The pages of a table's book."""
