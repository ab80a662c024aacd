"""ASGI middleware that every request passes first, whichever server runs the site."""
