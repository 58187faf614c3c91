"""`python -m mazeproof` is the same as the `mazeproof` command."""

import sys

from mazeproof._cli.main import program

if __name__ == "__main__":
    sys.exit(program())
