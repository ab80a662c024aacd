"""Web Push: telling a phone that is not looking at its table that it is wanted there."""
