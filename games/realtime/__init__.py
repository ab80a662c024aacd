"""Tables as they are played: who is connected, what they are told, and what happens by itself."""
