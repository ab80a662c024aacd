"""Looking after the data: starting safely, upgrading, backing up and restoring."""
