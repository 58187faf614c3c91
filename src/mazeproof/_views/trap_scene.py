"""What to draw for a trap maze."""

from mazeproof._core.maze import grid_of
from mazeproof._traps.answer import TrapAnswer
from mazeproof._traps.maze import TrapMaze
from mazeproof._traps.strategy.branches import Branch, all_walks
from mazeproof._views.phrases import listed, percent
from mazeproof._views.scene import Route, RouteLook, Scene, Traces, steps_along
from mazeproof._views.text import trap_words

_MOST_LETTERS_NAMED = 3


def puzzle(maze: TrapMaze) -> Scene:
    rule = "All traps of one letter are harmful, or none is. Each step onto a harmful trap costs 1 health."
    return Scene(
        maze, f"Reach an exit alive, with health {maze.health}.", f"{rule} {trap_words.links(maze)}".rstrip()
    )


def solution(answer: TrapAnswer, plan: list[Branch]) -> Scene:
    later = set()
    if any(branch.folded for branch in plan):
        later = {step for cells in all_walks(answer) for step in steps_along(cells)}
        later -= {step for branch in plan for step in steps_along(branch.cells)}
    routes = [_route(answer.maze, branch) for branch in plan]
    headline = trap_words.headline(answer)
    caption = f"{trap_words.remark(answer)} {trap_words.links(answer.maze)}".strip()
    return Scene(
        answer.maze, headline, caption, routes=routes, traces=Traces(later, "where later branches may go")
    )


def _route(maze: TrapMaze, branch: Branch) -> Route:
    end = grid_of(maze).cells[branch.cells[-1]]
    outcome = "to the exit" if end == "@" else f"try {end}"
    if branch.crossed:
        few = len(branch.crossed) <= _MOST_LETTERS_NAMED
        outcome = f"cross {listed(branch.crossed) if few else f'{len(branch.crossed)} letters'}, {outcome}"
    if end == "@":
        outcome += f": wins {percent(branch.finished)} of games"
    elif branch.folded:
        outcome += ", and so on"
    if branch.harmful is None:
        return Route("harmless", branch.cells, "From the start", outcome)
    label = trap_words.condition(maze, branch)
    look: RouteLook = "harmful" if branch.harmful else "harmless"
    return Route(look, branch.cells, label, outcome, percent(branch.odds), branch.depth)
