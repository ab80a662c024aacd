"""What every position is worth, and the computer's moves. It sees tiles and scores, never the seed."""
