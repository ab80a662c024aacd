"""Past results from a spreadsheet: reading it in a worker, finding what is new in it, and storing that."""
