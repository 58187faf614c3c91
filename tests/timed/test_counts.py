import signal
import threading
from collections import Counter
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mazes import symmetries, timed_mazes
from oracles import path_counts

from mazeproof import OutOfReach, TimedMaze, _native
from mazeproof._core.budget import Budget
from mazeproof._core.errors import OverBudgetError
from mazeproof._native import frontier
from mazeproof._timed.api import count_paths
from mazeproof._timed.engine.frontier.polynomials import product
from mazeproof._timed.engine.frontier.sweep import plan_sweep
from mazeproof._timed.generators import generate
from mazeproof._timed.plain.frontier_count import count_plainly
from mazeproof._timed.settings import DEFAULT

pytestmark = pytest.mark.kernel


def open_map(height, width):
    cells = "S" + "." * (height * width - 2) + "D"
    return TimedMaze(cells[first : first + width] for first in range(0, len(cells), width))


@given(timed_mazes())
def test_both_counters_agree_with_the_oracle(maze):
    expected = sorted(path_counts(maze.map).items())
    assert list(count_paths(maze, Budget()).items()) == expected
    assert list(count_plainly(maze, Budget()).items()) == expected


@pytest.mark.parametrize(
    "maze",
    [
        generate("r20", 60, 6, seed=2),
        generate("r10", 50, 5),
        generate("maze", 120, 9),
        generate("rooms", 30, 6),
        open_map(3, 150),
    ],
)
def test_counts_of_several_words_agree_with_plain_python(maze):
    assert count_paths(maze, Budget()) == count_plainly(maze, Budget())


@pytest.mark.parametrize("threads", [1, 2])
def test_an_open_square_has_the_published_total(threads):
    counts = count_paths(open_map(11, 11), Budget(threads=threads))
    assert sum(counts.values()) == 1568758030464750013214100  # oeis.org/A007764, CC BY-SA 4.0
    assert counts[20] == comb(20, 10)


def test_a_long_ladder_has_binomial_counts():
    # A path is fixed by the rungs that it takes, and it takes an odd number.
    expected = {999 + rungs: comb(1000, rungs) for rungs in range(1, 1000, 2)}
    assert count_paths(open_map(2, 1000), Budget()) == expected


def test_a_long_chain_of_blocks_has_binomial_counts():
    maze = TimedMaze(["S" + "..." * 500 + "D", "X" + "..X" * 500 + "X"])
    assert count_paths(maze, Budget()) == {1501 + 2 * detours: comb(500, detours) for detours in range(501)}


def test_turning_or_mirroring_a_map_changes_no_count():
    first, *others = (count_paths(TimedMaze(rows), Budget()) for rows in symmetries(generate("r20", 16).map))
    assert first
    assert others == [first] * 7


exponents_and_counts = st.dictionaries(st.integers(0, 6), st.sampled_from([1, 2, 9, 10**40 - 1]), min_size=1)


@given(st.lists(st.tuples(st.integers(0, 3), exponents_and_counts), min_size=1, max_size=6))
def test_product_agrees_with_long_multiplication(drawn):
    factors = [{lowest + 2 * term: count for term, count in terms.items()} for lowest, terms in drawn]
    expected = {0: 1}
    for factor in factors:
        expected, before = Counter(), expected
        for exponent, count in before.items():
            for more, times in factor.items():
                expected[exponent + more] += count * times
    assert list(product(factors, Budget()).items()) == sorted(expected.items())


def test_product_is_not_bound_by_the_limit_on_printing_integers():
    big = 10**5000
    assert product([{0: big, 2: 1}] * 2, Budget()) == {0: big**2, 2: 2 * big, 4: 1}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("maze", "limits", "cause"),
    [
        (open_map(40, 40), {}, "too wide to count its paths, with any"),
        (open_map(18, 18), {}, "in 2048 MiB"),
        (open_map(12, 12), {"memory": 1}, "in 1 MiB"),
        (open_map(12, 12), {"seconds": 1e-3}, "in the time allowed"),
        (TimedMaze(["S" + "..." * 2000 + "D", "X" + "..X" * 2000 + "X"]), {"memory": 1}, "in 1 MiB"),
    ],
)
def test_a_count_out_of_reach_is_refused(maze, limits, cause):
    with pytest.raises(OutOfReach, match=cause):
        count_paths(maze, Budget(**limits))


@pytest.mark.parametrize(
    ("maze", "seconds", "memory", "error"),
    [
        (open_map(10, 10), 60, 2**18, "memory"),  # too many states
        (open_map(3, 3000), 60, 2**21, "memory"),  # too many digits
        (open_map(10, 10), 0, 2**30, "time"),
    ],
)
def test_the_kernel_keeps_its_own_limits(maze, seconds, memory, error):
    with pytest.raises(OverBudgetError, match=error):
        plan_sweep(maze, 10**6, Budget(), DEFAULT).count(seconds, memory, 1)


@pytest.mark.slow
def test_ctrl_c_stops_a_count():
    maze = open_map(13, 40)
    sweep = plan_sweep(maze, 10**6, Budget(), DEFAULT)
    threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        sweep.count(30, 2**31, 2)


def test_counting_without_kernels(monkeypatch):
    monkeypatch.setattr(_native, "available", lambda kernel: False)
    monkeypatch.setattr(frontier, "Sweep", None)
    assert count_paths(open_map(3, 3), Budget()) == {4: 6, 6: 4, 8: 2}
    with pytest.raises(OutOfReach, match="in 1 MiB"):
        count_paths(open_map(12, 12), Budget(memory=1))
    with pytest.raises(OutOfReach, match="time"):
        count_paths(open_map(12, 12), Budget(seconds=0.01))
