"""An answer and its reason in plain words, with the map."""

import textwrap
from collections.abc import Iterator

from mazeproof._core.budget import DEFAULT_MEMORY, DEFAULT_SECONDS, Budget
from mazeproof._core.errors import MazeError
from mazeproof._timed.answer import TimedAnswer
from mazeproof._traps.answer import TrapAnswer
from mazeproof._traps.strategy.branches import plan_of
from mazeproof._views import timed_scene, trap_scene
from mazeproof._views.phrases import title_of
from mazeproof._views.subject import Answer, Maze, answer_of, maze_of
from mazeproof._views.text import terminal, timed_words, trap_words
from mazeproof._views.text.nearest import nearest_times
from mazeproof._views.text.pruning import pruning_table
from mazeproof._views.text.terminal import painted
from mazeproof._views.text.what_if import clairvoyance, health_table

_LINE = 88
_MOST_FORKS = 8
_MOST_MOVES_PRINTED = 1000
_SHARE_FOR_FINDINGS = 1 / 6  # of the time that is left: nobody should wait a minute for a footnote


def explain(
    subject: Maze | Answer,
    *,
    pruning: bool = False,
    colour: bool = False,
    seconds: float = DEFAULT_SECONDS,
    memory: float = DEFAULT_MEMORY,
    threads: int | None = None,
) -> str:
    """Return the answer to a maze, its map with the route, and the reason, as text for people.

    `subject` is a maze, which is solved first, or an answer from `solve`. For a timed maze, `pruning` adds
    the steps that the plain search takes under each pruning. `colour` adds a terminal's colour codes.
    The limits are those of `solve`, and cover all the work. The wording may change between versions.

    >>> from mazeproof import TimedMaze
    >>> explain(TimedMaze(["S.", ".D"], time=3)).splitlines()[0]
    'NO: the player cannot be on the door at exactly second 3.'
    """
    budget = Budget(seconds, memory, threads)
    require_fit(maze_of(subject), pruning)
    answer = answer_of(subject, seconds, memory, threads)
    return "\n\n".join([*reasoning(answer, colour), *further_findings(answer, budget, pruning, colour)])


def require_fit(maze: Maze, pruning: bool) -> None:
    """Refuse an option that does not apply to `maze`, before any long work is done for it."""
    if pruning and maze.game != "timed":
        raise MazeError("the table of prunings is for timed mazes, and this is a trap maze")


def reasoning(answer: Answer, colour: bool) -> Iterator[str]:
    """Yield the paragraphs that need no more searching."""
    if isinstance(answer, TrapAnswer):
        headline, paragraphs = trap_words.headline(answer), _trap_reasoning(answer, colour)
    else:
        headline, paragraphs = timed_words.headline(answer), _timed_reasoning(answer, colour)
    yield "\n".join(painted(line, "bold", colour) for line in (title_of(answer.maze), headline) if line)
    yield from filter(None, paragraphs)


def further_findings(answer: Answer, budget: Budget, pruning: bool, colour: bool) -> Iterator[str]:
    """Yield the paragraphs that need searches of their own, each as soon as it is known."""
    brief = Budget(**budget.limits_left(_SHARE_FOR_FINDINGS))
    if isinstance(answer, TrapAnswer):
        if answer.upper and answer.maze.letters:
            yield _wrapped(clairvoyance(answer, Budget(**brief.limits_left(1 / 2))))
            if answer.maze.health > 1:
                yield _table("The best chance at each health", health_table(answer, brief), colour)
        return
    if answer.verdict == "NO" and (words := nearest_times(answer, brief)):
        yield _wrapped(words)
    if pruning:
        heading = "Steps of the plain depth-first search, as each pruning is switched on"
        yield _table(heading, pruning_table(answer.maze, budget), colour)


def _trap_reasoning(answer: TrapAnswer, colour: bool) -> Iterator[str]:
    maze, plan = answer.maze, plan_of(answer, _MOST_FORKS)
    fits = terminal.fits(maze)
    yield terminal.text_map(trap_scene.solution(answer, plan), colour) if fits else _too_large(maze)
    yield _wrapped(trap_words.odds(maze))
    yield _wrapped(trap_words.remark(answer))
    if plan:
        items = [painted("The plan", "bold", colour)]
        for number, branch in enumerate(plan):
            indent = "  " * (branch.depth + 1)
            item = _wrapped(trap_words.instruction(maze, branch), f"{indent}- ", f"{indent}  ")
            items.append(item.replace("-", painted("-", terminal.route_style(number), colour), 1))
        yield "\n".join(items)
        yield _wrapped(trap_words.tally(answer, plan))


def _timed_reasoning(answer: TimedAnswer, colour: bool) -> Iterator[str]:
    fits = terminal.fits(answer.maze)
    yield terminal.text_map(timed_scene.solution(answer), colour) if fits else _too_large(answer.maze)
    yield _wrapped(timed_words.why(answer))
    if answer.path:
        short = len(answer.path) <= _MOST_MOVES_PRINTED
        yield _wrapped(f"Moves: {answer.path}" if short else "`mazeproof solve --json` prints its moves.")


def _table(heading: str, rows: list[str], colour: bool) -> str:
    return "\n".join([painted(heading, "bold", colour), *(_wrapped(row, "  ", "  ") for row in rows)])


def _too_large(maze: Maze) -> str:
    return f"The map, {maze.height}×{maze.width}, is too large to print; `mazeproof show` draws it."


def _wrapped(text: str, first: str = "", later: str = "") -> str:
    lines = textwrap.fill(text, _LINE, initial_indent=first, subsequent_indent=later, break_on_hyphens=False)
    return lines.replace("\N{NO-BREAK SPACE}", " ")
