"""Makes mazes to order: a family proposes, and the solver accepts or rejects.

The first draw is the family's own maze for the seed. Whether a draw is accepted rests on exact values alone,
never on which path or strategy was found. A draw that cannot be settled is not passed over, which would make
the result depend on the machine: it ends the search.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any, Literal

from mazeproof._budget import DEFAULT_MEMORY, DEFAULT_SECONDS, Budget
from mazeproof._errors import MazeError, OutOfReach, counted, quoted
from mazeproof._grid import require_whole
from mazeproof._setter import trap_inputs
from mazeproof._setter.games import Game, require_game, require_seed
from mazeproof._setter.routes import route_achieves
from mazeproof._solve import solve
from mazeproof._timed import generators as timed_families
from mazeproof._timed.frontier.counts import count_paths
from mazeproof._timed.maze import MAX_TIME, TimedMaze
from mazeproof._timed.reasons import survey
from mazeproof._traps import generators as trap_families
from mazeproof._traps.maze import TrapMaze
from mazeproof._traps.odds import Exact, exact_number

FAMILIES = {"traps": ("mixed", *trap_families.FAMILIES), "timed": tuple(timed_families.FAMILIES)}
MOST_DRAWS = 5000
_MOST_MIXED_LETTERS = 12  # Each doubles the table of weights.
_FEW_CELLS = 64  # Up to here, every time can be tried at once.

Wish = Literal["adaptive", "solvable", "unique", "hard-no"]
_WISHES = {"traps": ("adaptive",), "timed": ("solvable", "unique", "hard-no")}


def generate(
    game: Game,
    *,
    seed: int = 1,
    family: str | None = None,
    size: int | tuple[int, int] | None = None,
    letters: int | None = None,
    health: int | None = None,
    time: int | None = None,
    chance: tuple[Exact, Exact] | None = None,
    wish: Wish | None = None,
    seconds: float = DEFAULT_SECONDS,
    memory: float = DEFAULT_MEMORY,
    threads: int | None = None,
) -> TrapMaze | TimedMaze:
    """Return a new maze. The same arguments give the same maze on every machine, whatever the limits are.

    `size` is a side or (rows, columns). The defaults give legal input for the judge.
    For traps, `chance` is a range (least, most) for the best chance, and the wish "adaptive" asks that every
    route fixed in advance does worse. For timed, the wish "solvable" asks for a YES, "unique" for exactly one
    path, and "hard-no" for a NO that parity, distance and the number of cells do not explain.
    The limits cover the whole search; `OutOfReach` says that it found nothing within them.

    >>> maze = generate("traps", chance=("0.4", "0.6"), wish="adaptive")
    >>> 0.4 <= solve(maze).probability <= 0.6
    True
    """
    budget, seed = Budget(seconds, memory, threads), require_seed(seed)
    _require_choice("wish", wish, _WISHES[require_game(game)], game)
    _require_choice("family", family, FAMILIES[game], game)
    foreign = {"time": time} if game == "traps" else {"letters": letters, "health": health, "chance": chance}
    for name, value in foreign.items():
        if value is not None:
            raise MazeError(f"{name} does not apply to the {game} game")
    order: _TrapOrder | _TimedOrder
    if game == "traps":
        order = _TrapOrder(
            family or "mixed",
            *_sides(11 if size is None else size),
            4 if letters is None else letters,
            2 if health is None else health,
            None if chance is None else _chance_range(chance),
            wish == "adaptive",
        )
    else:
        time = None if time is None else require_whole(time, "time", 0, MAX_TIME)
        order = _TimedOrder(family or "r20", *_sides(6 if size is None else size), time, wish)

    later_seeds = Random(f"draws/{seed}")
    for draw in range(MOST_DRAWS):
        try:
            if draw and budget.spent():
                raise TimeoutError
            if maze := order.attempt(later_seeds.getrandbits(63) if draw else seed, budget):
                return maze
        except (TimeoutError, OutOfReach):
            cause = f"the time or memory ran out after {counted(draw, 'draw')}"
            raise OutOfReach(f"no maze was found: {cause}; allow more, or ask for a smaller one") from None
    raise OutOfReach(
        f"no maze was found: none of {MOST_DRAWS} draws met the wish; try another family or size"
    )


def generate_from(seed: int, game: Game, **options: Any) -> TrapMaze | TimedMaze:
    """`generate` with the seed first, as a batch calls it."""
    return generate(game, seed=seed, **options)


def _require_choice(name: str, value: object, choices: tuple[str, ...], game: Game) -> None:
    if value is not None and value not in choices:
        raise MazeError(
            f"{quoted(value)} is not a {name} of the {game} game, which has: {', '.join(choices)}"
        )


def _sides(size: int | tuple[int, int]) -> tuple[int, int]:
    sides = size if isinstance(size, (tuple, list)) and len(size) == 2 else (size, size)
    height, width = (require_whole(side, "a side", 1, timed_families.MAX_SIDE) for side in sides)
    if height * width == 1:
        raise MazeError("a maze needs more than one cell")
    return height, width


def _chance_range(chance: tuple[Exact, Exact]) -> tuple[Fraction, Fraction]:
    if not (isinstance(chance, (tuple, list)) and len(chance) == 2):
        raise MazeError(f"chance must be a pair (least, most), not {quoted(chance)}")
    least, most = (exact_number(end, "a chance", "chance", place) for place, end in enumerate(chance))
    if not 0 <= least <= most <= 1:
        raise MazeError(f"a range of chances must rise within 0 to 1, and this is {chance[0]} to {chance[1]}")
    return least, most


def _settled(maze: Any, budget: Budget) -> Any:
    """Return the exact answer within what is left of the budget, or raise TimeoutError."""
    if seconds := budget.seconds_left():
        answer = solve(maze, seconds=seconds, memory=budget.memory_bytes / 2**20, threads=budget.threads)
        if answer.settled:
            return answer
    raise TimeoutError


@dataclass(frozen=True)
class _TrapOrder:
    family: str
    height: int
    width: int
    letters: int
    health: int
    chance: tuple[Fraction, Fraction] | None
    adaptive: bool

    def attempt(self, seed: int, budget: Budget) -> TrapMaze | None:
        maze = self.draw(seed)
        if self.chance is None and not self.adaptive:
            # A mixed map may be walled in or free of risk, which nobody wants unasked.
            return maze if self.family != "mixed" or 0 < _settled(maze, budget).probability < 1 else None
        best = _settled(maze, budget).probability
        if self.chance and not self.chance[0] <= best <= self.chance[1]:
            return None
        return None if self.adaptive and route_achieves(maze, best, budget) else maze

    def draw(self, seed: int) -> TrapMaze:
        if self.family == "mixed":
            letters = require_whole(self.letters, "letters in the mixed family", 1, _MOST_MIXED_LETTERS)
            return trap_inputs.mixed(Random(f"mixed/{seed}"), self.height, self.width, letters, self.health)
        if self.height != self.width:
            raise MazeError(f"a maze of the {self.family} family is square; the mixed family has any shape")
        return trap_families.FAMILIES[self.family](self.height, self.letters, self.health, seed)


@dataclass(frozen=True)
class _TimedOrder:
    family: str
    height: int
    width: int
    time: int | None
    wish: Wish | None

    def attempt(self, seed: int, budget: Budget) -> TimedMaze | None:
        maze = timed_families.generate(self.family, self.height, self.width, seed)
        for time in self.times(maze, seed, budget):
            timed = TimedMaze(maze.map, time)
            if self.wish in (None, "unique"):
                return timed
            if _settled(timed, budget).verdict == ("YES" if self.wish == "solvable" else "NO"):
                return timed
        return None

    def times(self, maze: TimedMaze, seed: int, budget: Budget) -> Sequence[int]:
        """Return the times that are worth trying, best first."""
        found = survey(maze)
        unexplained = range(found.shortest, found.same + found.other, 2)
        if self.wish == "unique":
            counts = count_paths(maze, budget)
            return [time for time in reversed(counts) if counts[time] == 1 and self.time in (None, time)]
        if self.time is not None:
            return [self.time] if self.wish is None or self.time in unexplained else []
        if self.wish == "hard-no":
            # The earliest NO is the most tempting, but on a large map also by far the hardest to prove.
            late = [time for time in (found.upper, found.upper + 2) if time in unexplained]
            return unexplained if len(maze._cells) <= _FEW_CELLS else late
        if self.wish == "solvable":  # Times near the colours' bound are seldom met, and slow to refute.
            unexplained = unexplained[: len(unexplained) * 2 // 3 + 1]
        return [Random(f"time/{seed}").choice(unexplained)]
