"""The migrations of a release that does not exist, so that an upgrade can be killed on a live database."""
