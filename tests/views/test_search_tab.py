"""The depth-first search in the page, against the plain solver that `explain --pruning` counts."""

import re
from random import Random

import pytest
from mazes import EXAMPLES
from playwright.sync_api import expect
from screens import ROOM, colour_at, read

from mazeproof import TimedMaze, explain, load, solve
from mazeproof._timed.plain.solver import PRUNINGS

pytestmark = pytest.mark.slow

LONG_WAY = load(EXAMPLES / "long_way_round.toml")
# Runs the search to its end with the first so many prunings, and returns its steps and its last words.
RUN = """async (count) => {
  const part = (name) => document.querySelector(`[data-part=${name}]`);
  for (const [index, box] of part("prunings").querySelectorAll("input").entries()) {
    if (box.checked !== index < count) box.click();
  }
  part("finish").click();
  while (!part("finish").disabled) await new Promise((done) => setTimeout(done, 10));
  return [part("meter").textContent, part("status").textContent];
}"""

TO_THE_FIRST_CUT = """(pruning) => {
  const part = (name) => document.querySelector(`[data-part=${name}]`);
  for (const box of part("prunings").querySelectorAll("input")) if (box.value !== pruning) box.click();
  while (!part("status").textContent.startsWith("Cut by") && !part("step").disabled) {
    dispatchEvent(new KeyboardEvent("keydown", { key: "n" }));
  }
}"""


def small_mazes():
    random = Random(4)
    for number in range(14):
        cells = random.choices("......X", k=20)
        for mark, index in zip("SD", random.sample(range(20), 2), strict=True):
            cells[index] = mark
        rows = re.findall(".{5}", "".join(cells))
        time = {"fill": True} if number % 7 == 0 else {"time": random.randint(5, 17)}
        yield TimedMaze(rows, **time, door_anywhere=number % 3 == 0)


def test_the_counts_are_those_of_explain(open_page):
    odd_ones = [TimedMaze(["SD"], 0), TimedMaze(["SXD"], 2), TimedMaze(["S"], 0, door_anywhere=True)]
    answers = list(map(solve, [LONG_WAY, *odd_ones, *small_mazes()]))
    assert {answer.verdict for answer in answers} == {"YES", "NO"}
    page = open_page(answers)
    for number, answer in enumerate(answers, 1):
        page.evaluate(f"location.hash = {number}")
        expect(page.locator("h1")).to_contain_text(str(number))
        page.dispatch_event("[value=search]", "click")
        for count, row in enumerate(explain(answer, pruning=True).splitlines()[-len(PRUNINGS) - 1 :]):
            steps, words = page.evaluate(RUN, count)
            assert steps == row.split()[-1]
            assert words.startswith("Found a path") == (answer.verdict == "YES")


@pytest.mark.parametrize(
    ("pruning", "maze", "words", "marked"),
    [
        ("parity", TimedMaze(ROOM.map, 6), "the last is onto light. The door is dark", (0, 1)),
        ("distance", TimedMaze(ROOM.map, 3), "The door is 5 moves away, with only 3 moves left", (0.35, 1.1)),
        ("cell count", TimedMaze(ROOM.map, 11), "unused: 9 cells", (2, 0)),
        ("flood fill", LONG_WAY, "can be reached: 2 cells", (0, 0)),
        ("colours", LONG_WAY, "needs 16 light and 16 dark", (0, 0)),
    ],
)
def test_each_pruning_alone_cuts_and_shows_why(open_page, pruning, maze, words, marked):
    page = open_page(maze)
    page.click("[value=search]")
    page.evaluate(TO_THE_FIRST_CUT, pruning)
    assert read(page, "status").startswith(f"Cut by {pruning}")
    assert words in read(page, "card")
    assert read(page, "outlook") == "1"
    colour = colour_at(page, *marked, maze.width)
    page.click("[value=play]")
    assert colour != colour_at(page, *marked, maze.width)
