"""What a trap maze would be worth with less health, or to a player who knew the traps."""

from itertools import groupby

from mazeproof._core.budget import Budget
from mazeproof._core.errors import OutOfReach
from mazeproof._traps.analysis import chances_below, clairvoyant_within
from mazeproof._traps.answer import TrapAnswer
from mazeproof._views.phrases import percent

_BAR = 30  # characters for 100%
_MOST_ROWS = 12


def health_table(answer: TrapAnswer, budget: Budget) -> list[str]:
    """Return the chance at healths up to the maze's own, which is above 1. Equal chances share a row."""
    maze = answer.maze
    try:
        # The maze's own health is the hardest, and has had its search.
        chances = chances_below(maze, budget)
    except OutOfReach as error:
        return [f"Not worked out: {error}."]
    if answer.settled:
        chances[maze.health] = answer.lower
    runs = [list(healths) for _, healths in groupby(chances, key=chances.__getitem__)]
    if len(runs) > _MOST_ROWS:
        runs = [runs[row * (len(runs) - 1) // (_MOST_ROWS - 1)] for row in range(_MOST_ROWS)]
    names = [f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs]
    width = max(map(len, names))
    return [
        f"{name:>{width}}  {percent(chance):>6}  {'█' * round(chance * _BAR)}".rstrip()
        for name, chance in zip(names, (chances[run[0]] for run in runs), strict=True)
    ]


def clairvoyance(answer: TrapAnswer, budget: Budget) -> str:
    """Return the answer compared with what a player who knew the world would get."""
    player = "player who knew which traps are harmful would win"
    try:
        chance = clairvoyant_within(answer.maze, budget)
    except OutOfReach as error:
        return f"What a {player} was not worked out: {error}."
    words = f"A {player} {percent(chance)} of games"
    if chance == answer.lower:
        return f"{words} too: here, not knowing costs nothing."
    if not answer.settled:
        return f"{words}."
    return f"{words}. The difference, {percent(chance - answer.lower)}, is the price of not knowing."
