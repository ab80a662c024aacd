"""Past results from a spreadsheet: reading the file, which needs no Django, and finding what is new in it."""
