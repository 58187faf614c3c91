"""Writes mazes in the judges' formats and in TOML."""

import json
from collections.abc import Iterable
from fractions import Fraction
from string import ascii_uppercase
from typing import Literal

from mazeproof._core.errors import MazeError
from mazeproof._core.wording import quoted
from mazeproof._formats.toml import FORMAT
from mazeproof._timed.maze import TimedMaze
from mazeproof._traps.maze import TrapMaze
from mazeproof._traps.odds import MAX_DIGITS, MAX_WEIGHT_BITS

JUDGE_ENDING = "0 0 0\n"


def dumps(
    mazes: TrapMaze | TimedMaze | Iterable[TrapMaze | TimedMaze], format: Literal["toml", "judge"] = "toml"
) -> str:
    """Return the text of a maze file. Only the judge's timed format can hold several mazes.

    The judges' formats have no place for a title.

    >>> print(dumps(TimedMaze(["S.", ".D"], time=2), "judge"), end="")
    2 2 2
    S.
    .D
    0 0 0
    """
    if format not in ("toml", "judge"):
        raise MazeError(f'the format must be "toml" or "judge", not {quoted(format)}')
    listed = list(mazes) if isinstance(mazes, Iterable) else [mazes]
    if not all(isinstance(maze, (TrapMaze, TimedMaze)) for maze in listed):
        raise MazeError("dumps takes a maze, or several")
    if format == "judge" and all(isinstance(maze, TimedMaze) for maze in listed):
        return "".join(map(judge_case, listed)) + JUDGE_ENDING
    if len(listed) != 1:
        raise MazeError(f"a file of this kind holds exactly one maze, and {len(listed)} are given")
    return judge_case(listed[0]) if format == "judge" else _toml(listed[0])


def judge_case(maze: TrapMaze | TimedMaze) -> str:
    """Return one case in its judge's format, without the ending that a timed file needs."""
    drawing = "".join(f"{row}\n" for row in maze.map)
    if isinstance(maze, TimedMaze):
        if maze.time is None:
            raise MazeError("the judge's format needs a time, and the maze has none")
        return f"{maze.height} {maze.width} {maze.time}\n{drawing}"
    weights = maze.weights or _weight_table(maze)
    k = len(weights).bit_length() - 1
    return f"{maze.height} {maze.width} {k} {maze.health}\n{drawing}{' '.join(map(str, weights))}\n"


def _weight_table(maze: TrapMaze) -> list[int]:
    letters = ascii_uppercase[: ascii_uppercase.index(maze.letters[-1]) + 1] if maze.letters else ""
    if len(letters) > MAX_WEIGHT_BITS:
        cause = f"the letter {letters[-1]} needs 2^{len(letters)} weights in the judge's format"
        raise MazeError(f"{cause}, and the limit is 2^{MAX_WEIGHT_BITS}; use TOML")
    if maze.harmful is not None:
        weights = [1]
        for letter in letters:
            harmful, total = maze.harmful.get(letter, Fraction(0)).as_integer_ratio()
            weights = [weight * share for share in (total - harmful, harmful) for weight in weights]
    else:
        weights = [0] * 2 ** len(letters)
        for world, weight in maze.scenarios or ():
            weights[sum(1 << bit for bit, letter in enumerate(letters) if letter in world)] += weight
    if max(weights) >= 10**MAX_DIGITS:
        raise MazeError(f"the judge's format would need weights of more than {MAX_DIGITS} digits; use TOML")
    return weights


def _toml(maze: TrapMaze | TimedMaze) -> str:
    lines = [f"format = {FORMAT}", f'game = "{maze.game}"']
    if maze.title is not None:
        # TOML's escapes are JSON's, but it also forbids a bare DEL.
        lines.append("title = " + json.dumps(maze.title, ensure_ascii=False).replace("\x7f", "\\u007f"))
    if isinstance(maze, TrapMaze):
        lines.append(f"health = {maze.health}")
    elif maze.time is not None:
        lines.append(f"time = {maze.time}")
    lines += ["map = '''", *maze.map, "'''"]
    if isinstance(maze, TrapMaze):
        lines += _toml_odds(maze)
    return "\n".join(lines) + "\n"


def _toml_odds(maze: TrapMaze) -> list[str]:
    if maze.weights is not None:
        return [f"weights = [{', '.join(map(_toml_weight, maze.weights))}]"]
    if maze.harmful is not None:
        return ["", "[harmful]", *(f"{letter} = {_toml_chance(p)}" for letter, p in maze.harmful.items())]
    return [
        f'\n[[scenario]]\nharmful = "{harmful}"\nweight = {_toml_weight(weight)}'
        for harmful, weight in maze.scenarios or ()
    ]


def _toml_weight(weight: int) -> str:
    return str(weight) if weight < 2**63 else f'"{weight}"'  # TOML promises only 64-bit integers.


def _toml_chance(chance: Fraction) -> str:
    return f"{float(chance):g}" if 10_000 % chance.denominator == 0 else f'"{chance}"'
