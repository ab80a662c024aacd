"""From a file's bytes to results, or to a question about them. It runs in a worker, without Django.

`text` and `workbooks` turn the file into a `grid` of cells. `layout` guesses what each row and column holds,
wherever the owner's `mapping` does not say. `reading` is the entry point.
"""
