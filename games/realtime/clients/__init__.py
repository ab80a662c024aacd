"""The connections to this process: websockets, polls, and the way out for their frames."""
