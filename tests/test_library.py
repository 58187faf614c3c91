"""Promises of the library as a whole."""

import ast
import pickle
import sys
from dataclasses import FrozenInstanceError
from fractions import Fraction
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pytest

import mazeproof
from mazeproof import MazeError, TimedMaze, TrapMaze, check, solve

SOURCE = Path(__file__).parent.parent / "src" / "mazeproof"
MAZES = [
    TimedMaze("S.X. ..X. ...D", 5),
    TimedMaze("S.X. ..X. ...D", 6),
    TrapMaze(".$. A#B A#B .@.", 2, harmful={"A": 0.5, "B": 0.4}, title="Two corridors"),
    TrapMaze("$AB@", 1, scenarios={"AB": 1, "": 2}),
]


def imports_of(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def imported_parts(*files):
    names = {name for file in files for name in imports_of(file) if name.startswith("mazeproof")}
    return {name.removeprefix("mazeproof.") for name in names}


def test_every_public_name_is_documented_and_visible_to_type_checkers():
    assert all(getattr(mazeproof, name).__doc__ for name in mazeproof.__all__)
    assert {name.split(".")[-1] for name in imported_parts(SOURCE / "__init__.py")} == set(mazeproof.__all__)
    assert mazeproof.__version__ == version("mazeproof")


@pytest.mark.parametrize("maze", MAZES)
def test_mazes_and_answers_are_immutable_and_can_be_pickled(maze):
    for value in maze, solve(maze):
        copy = pickle.loads(pickle.dumps(value))
        assert (copy, hash(copy)) == (value, hash(value))
        with pytest.raises(FrozenInstanceError):
            value.title = "changed"
    assert check(maze, pickle.loads(pickle.dumps(solve(maze))))


def test_a_float_means_the_decimal_that_was_typed():
    assert solve(TrapMaze("$A@", 1, harmful={"A": 0.1})).probability == Fraction(9, 10)


def test_digests_never_change():
    assert MAZES[0].digest == "e1368286473d6377035052d3cb7ad2e5"
    assert MAZES[2].digest == "8a49c8f9e4dbadf4ddf5acd4bff36e10"
    assert MAZES[3].digest == "76c4a46501bf818f3a773ea1f2f13492"


@pytest.mark.parametrize(
    "call",
    [
        lambda: TimedMaze(None),
        lambda: TimedMaze([1, 2]),
        lambda: TimedMaze("S.D", -1),
        lambda: TimedMaze("S.D", 2.0),
        lambda: TimedMaze("S.D", 2, title=3),
        lambda: TrapMaze("$A@", True, harmful={"A": 1}),
        lambda: TrapMaze("$A@", 1),
        lambda: TrapMaze("$A@", 1, harmful={1: 1}),
        lambda: TrapMaze("$A@", 1, harmful={"A": 10**5000}),
        lambda: TrapMaze("$A@", 1, weights=3),
        lambda: TrapMaze("$A@", 1, scenarios=["A"]),
        lambda: solve("maze.toml"),
        lambda: solve(MAZES[0], seconds=0),
        lambda: solve(MAZES[0], memory=float("nan")),
        lambda: solve(MAZES[0], threads=0),
        lambda: check(MAZES[0], "YES"),
        lambda: mazeproof.load("no such file"),
        lambda: mazeproof.load("1 3 2\nS.D"),
        lambda: mazeproof.load(3),
        lambda: solve(MAZES[0], progress=5),
        lambda: TrapMaze("$A@", 1, weights={3, 1}),
        lambda: mazeproof.show(MAZES[0], "a" * 300 + ".svg"),
    ],
)
def test_bad_input_raises_one_kind_of_error_that_survives_pickling(call):
    with pytest.raises(MazeError) as raised:
        call()
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


LAYERS = [
    {
        "_grid",
        "_budget",
        "_errors",
        "_report",
        "_record",
        "_frozen",
        "_files",
        "_native",
        "_notebook",
        "__version__",
    },
    {"_traps", "_timed"},
    {"_solve", "_check", "_batch", "_dispatch", "_pool"},
    {"_formats"},
    {"_views"},
    {"_setter"},
    {"_cli"},
]


@pytest.mark.parametrize("part", sorted(set().union(*LAYERS) - {"_notebook", "__version__"}))
def test_a_layer_imports_only_those_before_it_and_a_game_never_the_other(part):
    files = [*SOURCE.glob(f"{part}.py"), *(SOURCE / part).rglob("*.py")]
    level = next(number for number, layer in enumerate(LAYERS) if part in layer)
    allowed = set().union(*LAYERS[:level], {part} if part in ("_traps", "_timed") else LAYERS[level])
    assert files
    assert {name.split(".")[0] for name in imported_parts(*files)} <= allowed


@pytest.mark.parametrize("game", ["_traps", "_timed"])
def test_a_checker_imports_only_the_model_and_a_plain_solver_nothing(game):
    files = [file for file in (SOURCE / game).rglob("*.py") if "check" in file.relative_to(SOURCE).as_posix()]
    allowed = ("_budget.", "_errors.", "_report.", f"{game}.maze.", f"{game}.check")
    assert files
    assert [name for name in imported_parts(*files) if not name.startswith(allowed)] == []
    assert imported_parts(SOURCE / game / "plain.py") == set()


@pytest.mark.parametrize("number", [np.int8, np.uint64, np.float16, np.float32])
def test_numpy_numbers_serve_as_limits(number):
    limits = {"seconds": number(100), "memory": number(100)}
    threads = {"threads": np.int8(2)}
    traps = mazeproof.TrapMaze("$A@", 1, harmful={"A": 0.5})
    timed = mazeproof.TimedMaze(["S" + "." * 39, "." * 39 + "D"], 42)
    for maze in traps, timed:
        assert mazeproof.check(maze, mazeproof.solve(maze, **limits, **threads), resolve=True, **limits)
    assert mazeproof.times(timed, count=True, **limits, **threads).settled
    assert len(next(mazeproof.paths(timed, **limits, **threads))) == 42
    assert mazeproof.chance_by_health(traps, **limits, **threads) == {1: 0.5}
    assert mazeproof.generate("timed", **limits, **threads).game == "timed"
    runs = {"runs": np.int8(1), "jobs": np.int8(1), "time_limit": number(100), "seconds": number(1)}
    assert mazeproof.stress("traps", [sys.executable, "-c", ""], **runs).fault
