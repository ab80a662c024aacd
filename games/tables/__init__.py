"""A live table: its commands, and the moves that it makes by itself."""
