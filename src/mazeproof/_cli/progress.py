"""Shows the bounds of a long search closing, when a terminal is watching."""

from __future__ import annotations

import sys
from time import monotonic
from typing import TYPE_CHECKING

from mazeproof._core.wording import printable

if TYPE_CHECKING:
    from fractions import Fraction

    from rich.progress import Progress

_QUIET_SECONDS = 0.3  # A quick case shows nothing, and never pays for importing rich.


def bounds_in_words(lower: Fraction | int, upper: Fraction | int) -> str:
    """Describe the bounds of either game. Chances are rounded outwards, so the words stay true."""
    if isinstance(lower, int) and isinstance(upper, int):
        return f"the longest path has from {lower} to {upper} moves"
    return f"the best chance is from {lower * 10**6 // 1 / 10**6:.6f} to {-(-upper * 10**6 // 1) / 10**6:.6f}"


class Watcher:
    """A context that gives the `progress` argument for one search: None unless a terminal is watching."""

    def __init__(self, subject: object) -> None:
        self._subject = subject
        self._began = monotonic()
        self._display: Progress | None = None

    def __enter__(self) -> Watcher | None:
        return self if sys.stderr.isatty() else None

    def __exit__(self, *exception: object) -> None:
        if self._display is not None:
            self._display.stop()

    def __call__(self, lower: Fraction | int, upper: Fraction | int) -> None:
        if monotonic() - self._began < _QUIET_SECONDS:
            return
        words = printable(f"{self._subject}: {bounds_in_words(lower, upper)}")
        if self._display is None:
            self._display = _new_display()
            self._display.add_task(words, total=None)
            self._display.start()
        self._display.update(self._display.task_ids[0], description=words)


def _new_display() -> Progress:
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    return Progress(
        SpinnerColumn(),
        TimeElapsedColumn(),
        TextColumn("{task.description}", markup=False),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
