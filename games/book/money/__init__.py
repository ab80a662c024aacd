"""The money in the book: the ledger, balances over time, and who pays whom."""
