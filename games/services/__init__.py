"""What changes a table, and what reads it back."""
