"""From a file's bytes to results, or to a question about them. It runs in a worker, without Django.

`grids` turns the file into cells. `layout` guesses what each row and column holds, wherever the owner's
`mapping` does not say. `reading` is the way in.
"""
