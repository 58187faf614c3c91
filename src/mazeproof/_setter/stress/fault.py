"""Judges one run of a program."""

import re
import signal
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from mazeproof._core.wording import counted, quoted
from mazeproof._formats.write import dumps
from mazeproof._games import Maze
from mazeproof._setter.games import Input, exact_answer
from mazeproof._setter.stress.program import MAX_ERRORS, MAX_OUTPUT, Run
from mazeproof._setter.trap_inputs import is_tie
from mazeproof._traps.answer import TrapAnswer

Kind = Literal["wrong answer", "wrong format", "crash", "time-out", "flood"]


@dataclass(frozen=True)
class Fault:
    """How a program failed on one input.

    Attributes:
        kind, cause: The failure, by name and in words.
        mazes, case: The input, and the first case that it got wrong, counted from 1.
        expected, output, errors: The right output, what it printed, and the end of its standard error.
        status: Its exit status: negative for a signal, and None if it had to be stopped.
    """

    kind: Kind
    cause: str
    mazes: Input
    case: int
    expected: str
    output: str
    errors: str
    status: int | None

    @property
    def input(self) -> str:
        """The text that the program was given."""
        return dumps(self.mazes, "judge")


def fault_of(run: Run, mazes: Input, time_limit: float) -> Fault | None:
    """Return what is wrong with a run on `mazes`, if anything."""
    allowed = [_right_answers(maze) for maze in mazes]
    found: tuple[Kind, str, int] | None
    if run.ending == "time-out":
        found = "time-out", f"it was still running after {time_limit:g} s", 1
    elif run.ending == "flood":
        limits = f"{MAX_OUTPUT >> 20} MiB of output or {MAX_ERRORS >> 20} MiB of errors"
        found = "flood", f"it printed more than {limits}", 1
    elif run.status:
        found = "crash", _crash_in_words(run.status), 1
    else:
        found = _difference(run.output, allowed)
    if found is None:
        return None
    kind, cause, case = found
    expected = "".join(f"{answers[0]}\n" for answers in allowed)
    status = run.status if run.ending == "exited" else None
    return Fault(kind, cause, mazes, case, expected, run.output, run.errors, status)


def _right_answers(maze: Maze) -> list[str]:
    """Return the judge's answer, and on an exact tie also the one rounded down."""
    answer = exact_answer(maze)
    if isinstance(answer, TrapAnswer) and is_tie(answer.lower):
        return [str(answer), f"0.{int(answer.lower * 1000):03}"]
    return [str(answer)]


def _crash_in_words(status: int) -> str:
    if status > 0:
        return f"it ended with exit status {status}"
    names = {number.value: f"{number.name} ({signal.strsignal(number)})" for number in signal.Signals}
    return f"it was killed by {names.get(-status, f'signal {-status}')}"


def _difference(output: str, allowed: list[list[str]]) -> tuple[Kind, str, int] | None:
    words = output.split()
    if len(words) != len(allowed):
        printed = counted(len(words), "word") if words else "nothing"
        cause = f"it printed {printed} for {counted(len(allowed), 'case')}"
        return "wrong answer", cause, min(len(words) + 1, len(allowed))
    cases = enumerate(zip(words, allowed, strict=True), 1)
    slips = [(case, word, right) for case, (word, right) in cases if word not in right]
    for case, word, right in slips:
        if not _misspelling(word, right):
            where = f" for case {case}" if len(allowed) > 1 else ""
            return "wrong answer", f"it printed {quoted(word)}{where}, and the answer is {right[0]}", case
    if slips:
        case, word, right = slips[0]
        return "wrong format", f"it printed {quoted(word)} for {right[0]}: {_misspelling(word, right)}", case
    if [line.rstrip() for line in output.rstrip().splitlines()] != words:
        return "wrong format", "each answer must start a line of its own, with no blank line before it", 1
    return None


def _misspelling(word: str, right: list[str]) -> str | None:
    """Say how `word` is a right answer in the wrong form, if it is."""
    if word.upper() in right:
        return "only the letter case differs, and the judge wants capitals"
    if right[0][0].isdigit() and re.fullmatch(r"[-+]?[0-9]{0,9}[.,]?[0-9]{1,99}(e[-+]?[0-9]{1,2})?", word):
        value = Fraction(word.replace(",", "."))
        if any(abs(value - Fraction(answer)) <= Fraction(1, 2000) for answer in right):
            return "the value is right, but the judge wants a point and exactly three decimals, with no sign"
    return None
