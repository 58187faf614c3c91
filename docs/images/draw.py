"""Draws the pictures of the README and of docs/explain.md from the examples. `make pictures` runs it."""

from pathlib import Path

from mazeproof import load, show

IMAGES = Path(__file__).parent
EXAMPLES = IMAGES.parent.parent / "examples"
PICTURES = {
    "traps.svg": "two_rivers.toml",
    "timed.svg": "long_way_round.toml",
    "colours.svg": "mutilated_chessboard.toml",
    "dead_ends.svg": "dead_ends.toml",
    "cases.svg": "two_cases.toml",
}

if __name__ == "__main__":
    for picture, example in PICTURES.items():
        show(load(EXAMPLES / example), IMAGES / picture, force=True)
