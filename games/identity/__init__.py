"""Who is asking: credentials, table codes, and finding a table by them."""
