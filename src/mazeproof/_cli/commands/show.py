"""Write a picture (.svg, .png) or a playable page (.html).

A picture shows the solution, or the reason for a NO. The page is one file that works offline, with hints.
"""

from argparse import ArgumentParser, Namespace

from mazeproof._cli import options, status
from mazeproof._cli.cases import one_case
from mazeproof._cli.commands.solve import what_is_proved
from mazeproof._cli.progress import Watcher
from mazeproof._core.errors import Interrupted, MazeError
from mazeproof._solve import solve
from mazeproof._views.show import require_writable, show

EXAMPLE = """mazeproof show examples/two_corridors.toml -o plan.svg
mazeproof show examples/timed_sample.in --case 2 -o play.html"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a maze file; - reads standard input")
    parser.add_argument("-o", "--output", required=True, metavar="OUT", help="a .svg, .png or .html file")
    parser.add_argument("--puzzle", action="store_true", help="leave the solution out")
    parser.add_argument("--force", action="store_true", help="replace OUT if it exists")
    options.add_maze_options(parser)
    options.add_limit_options(parser)


def run(arguments: Namespace) -> int:
    require_writable(arguments.output, arguments.force)
    case = one_case(arguments.file, arguments)
    try:
        if arguments.puzzle:
            show(case.maze, arguments.output, puzzle=True, force=arguments.force)
            return status.ANSWERED
        with Watcher(case) as progress:
            answer = solve(case.maze, **options.limits(arguments), progress=progress)
        show(answer, arguments.output, force=arguments.force)
    except Interrupted as interrupt:
        status.tell(f"{case}: interrupted, and nothing was written; {what_is_proved(interrupt.answer)}")
        raise
    except MazeError as error:
        raise (error if error.file else case.blame(error)) from None
    if answer.settled:
        return status.ANSWERED
    status.tell(f"{case}: not settled within the limits, as the output says; {what_is_proved(answer)}")
    return status.NOT_SETTLED
