"""The page's hints and live chance against the library, from situations off the stored route."""

import re
from fractions import Fraction
from random import Random

import oracles
import pytest

from mazeproof import Situation, TimedMaze, TrapMaze, move_values, solve

pytestmark = pytest.mark.slow

# Presses some keys and reads the panel, in one call to the browser.
PRESS = """(keys) => {
  for (const key of keys) dispatchEvent(new KeyboardEvent("keydown", { key }));
  const text = (part) => document.querySelector(`[data-part=${part}]`).textContent;
  const known = (state) => [...document.querySelectorAll(`.knowledge .${state} b`)].map((b) => b.textContent);
  return {
    place: document.querySelector(".board").ariaLabel,
    over: document.querySelector(".status").dataset.tone,
    meter: text("meter"),
    outlook: text("outlook"),
    note: text("note"),
    harmless: known("harmless").join(""),
    harmful: known("harmful").join(""),
    hint: document.querySelector(".pad .primary")?.dataset.move,
  };
}"""
# The page's own draws, made repeatable.
SEEDED = """() => {
  let state = 1;
  const next = () => (state = (state * 48271) % 2147483647);
  crypto.getRandomValues = (words) => words.map(() => (next() << 16) ^ next());
}"""
KEYS = {"U": "w", "D": "s", "L": "a", "R": "d"}


def random_map(random, height, width, marks, ends):
    cells = random.choices(marks, k=height * width)
    for mark, index in zip(ends, random.sample(range(len(cells)), 2), strict=True):
        cells[index] = mark
    return ["".join(cells[first : first + width]) for first in range(0, len(cells), width)]


def wander(page, random, moves):
    panel = page.evaluate(PRESS, ["r", *random.choices("wasd", k=moves), "h"])
    return page.evaluate(PRESS, "uh") if panel["over"] else panel


def situation_of(panel):
    cell = tuple(map(int, re.findall(r"\d+", panel["place"])))
    return Situation(cell, int(panel["meter"].split()[0]), panel["harmless"], panel["harmful"])


def risky_maze(random, height, width):
    """Return a maze of the judge's kind that is neither won nor lost for sure."""
    while True:
        rows = random_map(random, height, width, "ABCDE" + random.choice([".#", "..#", ""]), "$@")
        odds = random.choice(
            [
                {"weights": [random.choice([0, 1, random.randrange(100_000)]) for _ in range(31)] + [1000]},
                {"harmful": {letter: Fraction(random.randrange(8), 7) for letter in "ABCDE"}},
            ]
        )
        answer = solve(TrapMaze(rows, random.randint(2, 5), **odds))
        if 0 < answer.probability < 1:
            return answer


@pytest.mark.parametrize(("height", "width", "mazes"), [(5, 6, 6), (30, 30, 2)])
def test_trap_hints_are_best_and_never_loop(open_page, height, width, mazes):
    random = Random(height)
    hints = 0
    for _ in range(mazes):
        answer = risky_maze(random, height, width)
        page = open_page(answer)
        page.evaluate(SEEDED)
        for moves in 0, 3, 8:
            panel, seen = wander(page, random, moves), set()
            while not panel["over"]:
                situation = situation_of(panel)
                assert situation not in seen
                seen.add(situation)
                values = move_values(answer.maze, situation)
                assert Fraction(panel["note"].removeprefix("= ")) == max(values.values())
                hint = panel["hint"]
                assert values.get(hint, 0) == max(values.values())
                if hint is None:
                    break
                hints += 1
                panel = page.evaluate(PRESS, KEYS[hint] + "h")
    assert hints > 30


@pytest.mark.parametrize("anywhere", [False, True])
def test_timed_hints_win_whenever_a_path_is_left(open_page, anywhere):
    random = Random(1)
    outlooks = []
    for height, width in [(3, 4), (4, 4), (4, 5), (5, 4), (5, 5), (4, 6), (5, 6), (6, 6)][
        : 6 if anywhere else 8
    ]:
        paths = []
        while len(paths) < 3:
            rows = random_map(random, height, width, ".....X", "S." if anywhere else "SD")
            paths = list(oracles.all_paths(rows))
        time = max(map(len, paths)) if anywhere else len(random.choice(paths))
        winning = [path for path in paths if len(path) == time]
        page = open_page(TimedMaze(rows, time, door_anywhere=anywhere))
        for _ in range(3):
            made = random.choice(paths)[: min(random.randint(1, 8), time)][:-1]
            panel = page.evaluate(PRESS, ["r", *map(KEYS.get, made), "h"])
            outlooks.append(panel["outlook"])
            assert panel["outlook"] == ("Yes" if any(path.startswith(made) for path in winning) else "No")
            while hint := panel["hint"]:
                made += hint
                panel = page.evaluate(PRESS, KEYS[hint] + "h")
            assert (made in winning) == (panel["over"] == "won") == (outlooks[-1] == "Yes")
    assert set(outlooks) == {"Yes", "No"}
