"""The `mazeproof` command: a thin layer over the library."""
