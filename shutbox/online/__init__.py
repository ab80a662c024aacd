"""Reaching the internet: `serve --online` from a laptop, and the checks for a container on a platform."""
