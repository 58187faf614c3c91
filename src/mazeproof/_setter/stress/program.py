"""Runs a program once, within limits, and leaves nothing of it behind.

Its three streams are temporary files, not pipes. So nothing blocks when it does not read its input, or when
a child of it keeps its output open.
"""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from threading import Event
from time import monotonic
from typing import IO, Literal, NamedTuple

from mazeproof._core.errors import MazeError

MAX_OUTPUT = 2**20
MAX_ERRORS = 2**28  # generous, since a correct program may well print its debugging there
_KEPT_ERRORS = 2000
_LONGEST_PAUSE = 0.01

Ending = Literal["exited", "time-out", "flood", "cancelled"]


class Run(NamedTuple):
    ending: Ending
    status: int  # negative for a signal
    output: str
    errors: str  # the last of them
    seconds: float


def run(command: Sequence[str], text: str, time_limit: float, cancel: Event) -> Run:
    """Run `command` with `text` as its input. Setting `cancel` stops it early."""
    with TemporaryFile() as given, TemporaryFile() as output, TemporaryFile() as errors:
        given.write(text.encode())
        given.seek(0)
        began = monotonic()
        try:
            process = subprocess.Popen(
                command, stdin=given, stdout=output, stderr=errors, start_new_session=True
            )
        except OSError as error:
            raise MazeError(f"cannot be run: {_why_not(command[0], error)}", command[0]) from None
        try:
            ending: Ending | None = None
            while ending is None:
                exited, seconds = _has_exited(process), monotonic() - began
                if _size(output) > MAX_OUTPUT or _size(errors) > MAX_ERRORS:
                    ending = "flood"
                elif exited:
                    ending = "exited"
                elif seconds > time_limit and seconds - _seconds_queued(process) > time_limit:
                    ending = "time-out"
                elif cancel.wait(min(_LONGEST_PAUSE, 0.0005 + seconds / 10)):
                    ending = "cancelled"
        finally:
            _end(process)
        printed = _text(output, 0, MAX_OUTPUT)
        last_errors = _text(errors, max(0, _size(errors) - _KEPT_ERRORS), _KEPT_ERRORS)
        return Run(ending, process.returncode, printed, last_errors, seconds)


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _text(file: IO[bytes], first: int, most: int) -> str:
    file.seek(first)
    return file.read(most).decode(errors="replace")


def _has_exited(process: subprocess.Popen[bytes]) -> bool:
    if sys.platform == "linux":
        # Until it is reaped it keeps its id, so the group that `_end` kills cannot be a stranger's.
        return os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT) is not None
    return process.poll() is not None


def _seconds_queued(process: subprocess.Popen[bytes]) -> float:
    """Return how long the program has waited for a core, if the system tells. That is not its fault."""
    try:
        return int(Path(f"/proc/{process.pid}/schedstat").read_text().split()[1]) / 1e9
    except (OSError, ValueError, IndexError):
        return 0


def _end(process: subprocess.Popen[bytes]) -> None:
    """Kill the program and the process group that it leads."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    elif process.poll() is None:
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True, check=False)
    process.kill()
    process.wait()


def _why_not(name: str, error: OSError) -> str:
    if os.path.isfile(name):  # noqa: PTH113 (Path.is_file raises for a name that is too long)
        if isinstance(error, FileNotFoundError) and os.access(name, os.X_OK) and os.sep not in name:
            return f"a program in this folder is named .{os.sep}{name}"
        return "it is not a program; compile it, or name its interpreter first, as in `python3 solution.py`"
    if isinstance(error, FileNotFoundError):
        hint = "; no shell is used, so give each word as an argument of its own" if " " in name else ""
        return f"there is no such program{hint}"
    return error.strerror or str(error)
