"""What every saved answer has in common. A *record* is an answer as one JSON object."""

from typing import Any

FORMAT = 1


def record_head(
    command: str, game: str, file: str | None, case: int, title: str | None, digest: str
) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "command": command,
        "game": game,
        "file": file,
        "case": case,
        "title": title,
        "maze": digest,
    }
