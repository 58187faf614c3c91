"""Makes mazes to order: a family proposes, and the solver accepts or rejects.

The first draw is the family's own maze for the seed. Whether a draw is accepted rests on exact values alone,
never on which path or strategy was found. A draw that cannot be settled is not passed over, which would make
the result depend on the machine: it ends the search.
"""

from fractions import Fraction
from random import Random
from typing import Any

from mazeproof._core.budget import DEFAULT_MEMORY, DEFAULT_SECONDS, Budget
from mazeproof._core.errors import MazeError, OutOfReach, OverBudgetError
from mazeproof._core.validate import require_whole
from mazeproof._core.wording import counted, quoted
from mazeproof._setter.games import Game, require_game, require_seed
from mazeproof._setter.orders import TimedOrder, TrapOrder, Wish
from mazeproof._timed import generators as timed_families
from mazeproof._timed.maze import MAX_TIME, TimedMaze
from mazeproof._traps import generators as trap_families
from mazeproof._traps.maze import TrapMaze
from mazeproof._traps.odds import Exact, exact_number

FAMILIES = {"traps": ("mixed", *trap_families.FAMILIES), "timed": tuple(timed_families.FAMILIES)}
MOST_DRAWS = 5000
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

    >>> from mazeproof import solve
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
    if wish == "adaptive" and health == 1:
        raise MazeError(
            "with health 1 no maze is adaptive: the player who meets harm has no move left to change"
        )
    order: TrapOrder | TimedOrder
    if game == "traps":
        order = TrapOrder(
            family or "mixed",
            *_sides(11 if size is None else size),
            4 if letters is None else letters,
            2 if health is None else health,
            None if chance is None else _chance_range(chance),
            wish == "adaptive",
        )
    else:
        time = None if time is None else require_whole(time, "time", 0, MAX_TIME)
        order = TimedOrder(family or "r20", *_sides(6 if size is None else size), time, wish)

    later_seeds = Random(f"draws/{seed}")
    for draw in range(MOST_DRAWS):
        try:
            if draw and budget.spent():
                raise OverBudgetError("time")
            if maze := order.attempt(later_seeds.getrandbits(63) if draw else seed, budget):
                return maze
        except (OverBudgetError, OutOfReach):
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
