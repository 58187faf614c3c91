"""`python -m mazeproof` is the same as the `mazeproof` command."""

import sys

from mazeproof._cli.main import main

if __name__ == "__main__":
    sys.exit(main())
