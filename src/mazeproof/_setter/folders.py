"""Writes a folder of files whole or not at all, and never among others."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path

from mazeproof._core.errors import MazeError
from mazeproof._core.files import draft_in, unwritable
from mazeproof._core.validate import path_name


def require_empty(folder: str | os.PathLike[str]) -> Path:
    """Return the path of a folder that is empty or not there yet."""
    path = Path(path_name(folder))
    try:
        if path.is_dir():
            if any(path.iterdir()):
                raise MazeError("the folder is not empty; name a new or empty one", str(path))
        elif os.path.lexists(path):
            raise MazeError("this is a file, not a folder", str(path))
    except OSError as error:
        raise unwritable(path, error) from None
    return path


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(path, error) from None


def write_folder(path: Path, files: Mapping[str, str]) -> None:
    """Write `files` into a draft inside the folder, then move them up: it may be someone's working folder."""
    make_folder(require_empty(path))
    draft = draft_in(path)
    try:
        for name, text in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(text.encode())
        for part in list(draft.iterdir()):
            part.rename(path / part.name)
    except OSError as error:
        raise unwritable(path, error) from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
