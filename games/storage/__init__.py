"""The log of every table, the rows that follow from it, and the threads that read and write them."""
