"""Writes a file whole or not at all, and never over another unless asked."""

import os
import secrets
from pathlib import Path

from mazeproof._errors import MazeError


def require_free(file: str | os.PathLike[str], force: bool) -> None:
    """Refuse a file that could not be written, before any long work is done for it."""
    path = Path(file)
    if path.is_dir():
        raise MazeError("this is a folder, not a file", str(path))
    if not path.parent.is_dir():
        raise MazeError(f"cannot be written: there is no folder {path.parent}", str(path))
    if os.path.lexists(path) and not force:
        raise MazeError("it exists already; --force replaces it", str(path))


def write_whole(file: str | os.PathLike[str], content: str | bytes, force: bool = False) -> None:
    """Write `content` beside `file`, then move it into place in one step."""
    path = Path(file)
    draft = path.parent / f".mazeproof-{secrets.token_hex(8)}.part"
    try:
        require_free(path, force)
        try:
            draft.write_bytes(content.encode() if isinstance(content, str) else content)
            require_free(path, force)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise MazeError(f"cannot be written: {error.strerror or error}", str(path)) from None
