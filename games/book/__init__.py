"""Reading a table's book. Each function takes a fixed number of queries, however long the history."""
