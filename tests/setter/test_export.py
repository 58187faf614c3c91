"""The packages, as far as that is quick. `.ci/packages` gives them to the real BAPCtools."""

import re
import shutil
import subprocess
import sys
from contextlib import closing
from functools import cache
from importlib import import_module
from itertools import islice
from pathlib import Path

import pytest

from mazeproof import load, load_all, solve
from mazeproof._setter import strict
from mazeproof._setter.expected import Limits
from mazeproof._setter.judge.strength import failures
from mazeproof._setter.package.export import export
from mazeproof._setter.package.wrong_solutions import WRONG_SOLUTIONS
from mazeproof._setter.trap_inputs import is_tie

pytestmark = pytest.mark.slow

# Without its site packages, Python cannot import mazeproof.
PYTHON = [shutil.which("pypy3") or sys.executable, "-I", "-S"]


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    @cache
    def exported(game):
        folder = tmp_path_factory.mktemp(game)
        export(game, folder)
        return folder

    return exported


def run(program, given, *arguments):
    return subprocess.run([*PYTHON, program, *arguments], input=given, capture_output=True, check=False)


def passes(program, test):
    ran = run(program, test.read_bytes())
    assert (ran.returncode, ran.stderr) == (0, b"")
    return ran.stdout.split() == test.with_suffix(".ans").read_bytes().split()


@pytest.mark.parametrize(
    ("game", "name", "fair", "fatal"),
    [
        ("traps", "memo_over_cycles", "turn-back", "cycle"),
        ("traps", "moves_before_seeing", "every-letter", "look-before-moving"),
        ("traps", "independent_letters", "one-trap", "correlated-letters"),
        ("traps", "knows_the_traps", "every-letter", "no-second-guess"),
        ("timed", "keeps_previous_maze", "gap-in-the-times", "smaller-after-larger"),
        ("traps", "harm_as_wall", "last-health", "health-to-spare"),
        ("traps", "one_exit", "one-trap", "first-exit-is-best"),
        ("timed", "through_the_door", "too-early-or-late", "door-is-the-end"),
        ("timed", "one_cell_short", "one-step", "every-cell"),
    ],
)
def test_each_wrong_solution_is_plausible_and_defeated(package, game, name, fair, fatal):
    secret, submissions = package(game) / "data/secret", package(game) / "submissions"
    wrong = submissions / f"wrong_answer/{name}.py"
    assert passes(wrong, next(secret.glob(f"*{fair}.in")))
    defeat = next(test for test in sorted(secret.glob(f"*{fatal}.in")) if not passes(wrong, test))
    assert passes(submissions / "accepted/plain.py", defeat)


@pytest.mark.parametrize("solution", WRONG_SOLUTIONS, ids=lambda solution: solution.name)
def test_three_tests_that_no_seed_changes_defeat_each_wrong_solution(package, solution, monkeypatch):
    monkeypatch.setattr(import_module(failures.__module__), "TOO_MANY_STEPS", 10**7)
    files = sorted(package(solution.game).glob("data/secret/*.in"))
    tests = [tuple(load_all(file)) for file in files if "random" not in file.name]
    with closing(failures(solution, tests[::-1] if solution.only_slow else tests, Limits())) as outcomes:
        assert len(list(islice(filter(None, outcomes), 3))) == 3


def test_flat_tests_are_those_of_the_package_in_numbered_pairs(package, command):
    run = command("export", "timed", "-o", "My Tests", "--flat")
    tests = sorted(package("timed").glob("data/*/*.in"))
    assert (run.status, run.err, len(list(Path("My Tests").iterdir()))) == (0, "", 2 * len(tests))
    for number, test in enumerate(tests, 1):
        assert Path(f"My Tests/{number}.in").read_bytes() == test.read_bytes()
        assert Path(f"My Tests/{number}.out").read_bytes() == test.with_suffix(".ans").read_bytes()


def test_the_solution_without_parity_is_only_slow(package):
    folder = package("timed")
    assert passes(
        folder / "submissions/time_limit_exceeded/no_parity.py", next(folder.glob("*/*/*turned.in"))
    )


@pytest.mark.parametrize("game", ["traps", "timed"])
def test_the_validators_stand_alone(package, game):
    test = package(game) / "data/sample/01-sample.in"
    given, answer = test.read_bytes(), test.with_suffix(".ans").read_bytes()
    inputs = package(game) / "input_validators/input_validator.py"
    answers = package(game) / "answer_validators/answer_validator.py"
    assert [run(inputs, text).returncode for text in (given, given + b"\xff", b"0 0 0\n")] == [42, 43, 43]
    assert [run(answers, text, test).returncode for text in (answer, answer * 2)] == [42, 43]


@pytest.mark.parametrize("game", ["traps", "timed"])
def test_the_files_keep_to_the_format(package, game):
    for file in (file for file in package(game).rglob("*") if file.is_file()):
        assert re.fullmatch(r"\w[\w.-]*", file.name, re.ASCII)
        assert file.read_bytes().endswith(b"\n")
    tests = [test.read_text() for test in package(game).glob("data/*/*.in")]
    assert len(set(tests)) == len(tests) > 25
    assert not any(map(getattr(strict, f"{game}_departures"), tests))


def test_no_test_is_a_rounding_tie(package):
    assert not any(is_tie(solve(load(test)).probability) for test in package("traps").glob("data/*/*.in"))


def test_only_the_seed_and_the_uuid_tell_packages_apart(tmp_path):
    def contents(name, seed):
        return {
            file.relative_to(tmp_path / name): file.read_text()
            for file in export("timed", tmp_path / name, seed=seed)
        }

    first, again, other = contents("first", 1), contents("again", 1), contents("other", 2)
    assert [str(name) for name in first if first[name] != again[name]] == ["problem.yaml"]
    assert any(first[name] != other[name] for name in first if name.suffix == ".in")


def test_a_folder_that_is_not_empty_is_refused(command):
    Path("used").mkdir()
    Path("used/.notes").write_text("mine")
    for target, words in (
        ("used", "not empty"),
        ("used/.notes", "a file"),
        ("used/.notes/a", "cannot be written"),
    ):
        run = command("export", "timed", "-o", target)
        assert (run.status, words in run.err) == (2, True)
    assert [file.read_text() for file in Path("used").iterdir()] == ["mine"]


def test_the_command_warns_of_a_name_that_the_format_forbids(command):
    assert command("export", "timed", "-o", "new/door").err == ""
    assert "rename the folder" in command("export", "timed", "-o", "My Door").err
