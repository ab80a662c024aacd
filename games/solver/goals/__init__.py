"""What a seat plays for in a given position, and how everyone stands there."""
