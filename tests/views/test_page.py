"""The playable page, used through its keys, buttons and touch screen."""

from fractions import Fraction

import pytest
from mazes import EXAMPLES
from playwright.sync_api import expect

from mazeproof import TimedAnswer, TimedMaze, TrapMaze, load, solve

pytestmark = pytest.mark.slow

ARROWS = {"U": "ArrowUp", "D": "ArrowDown", "L": "ArrowLeft", "R": "ArrowRight"}
ROOM = TimedMaze(["S.X.", "..X.", "...D"], 7)
SURE_TRAPS = TrapMaze([".$.", "A#B", "A#B", ".@."], 2, harmful={"A": 1, "B": 0})
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def press(page, keys):
    for key in keys:
        page.keyboard.press(ARROWS.get(key, key))
    return page.inner_text("[data-part=status]")


def watch(page, harmful=None):
    page.clock.install()
    page.click("[value=solution]")
    for box in page.locator("[data-part=world] input").all() if harmful is not None else ():
        box.set_checked(box.get_attribute("value") in harmful)
    press(page, "e")
    page.clock.run_for(1000)
    return press(page, "")


def colour_at(page, row, column, width):
    """Return the colour near the corner of a cell, once all animation is over."""
    page.wait_for_timeout(50)
    return page.evaluate(
        """([row, column, width]) => new Promise((done) => requestAnimationFrame(() => {
          const canvas = document.querySelector("canvas");
          const [y, x] = [row + 0.15, column + 0.15].map((at) => (at * canvas.width) / width);
          const copy = new OffscreenCanvas(1, 1).getContext("2d");
          copy.drawImage(canvas, -Math.round(x), -Math.round(y));
          done([...copy.getImageData(0, 0, 1, 1).data]);
        }))""",
        [row, column, width],
    )


def test_traps_are_won_and_lost(open_page):
    page = open_page(SURE_TRAPS)
    assert press(page, "LD") == "A is harmful: that cost 1 health."
    assert page.inner_text("[data-part=meter]") == "1 of 2"
    assert page.locator("[data-part=letters] li").all_text_contents() == ["A harmful", "B 0%"]
    assert press(page, "D").startswith("You lose")
    assert press(page, "D").startswith("You lose"), "the dead do not move"
    assert press(page, "uURRDDDL") == "You win! You are out alive, with 1 health left."
    press(page, "r")
    assert page.inner_text("[data-part=meter]") == "2 of 2"


@pytest.mark.parametrize(
    ("moves", "ending"),
    [
        ("RDLDRRR", "You win!"),
        ("DDRRR", "You lose: this is second 5, and the door opens at 7."),
        ("DRU", "You lose: there is no floor left"),
    ],
)
def test_timed_is_won_and_lost(open_page, moves, ending):
    assert press(open_page(ROOM), moves).startswith(ending)


def test_the_clock_runs_out(open_page):
    assert "opened and closed without you" in press(open_page(TimedMaze(ROOM.map, 3)), "DDR")


def test_the_floor_sinks_and_undo_brings_it_back(open_page):
    page = open_page(ROOM, reduced_motion="reduce")
    floor = colour_at(page, 0, 1, 4)
    press(page, "RRDU")  # The second move meets a wall, and the last a hole.
    assert page.inner_text("[data-part=meter]") == "2 of 7 s"
    assert colour_at(page, 0, 1, 4) != floor
    press(page, "uu")
    assert colour_at(page, 0, 1, 4) == floor
    assert page.is_disabled("[data-part=undo]")


@pytest.mark.parametrize("odds", [{"harmful": {"A": 0.3}}, {"scenarios": {"AB": 3, "": 7}}])
def test_the_hidden_world_is_drawn_from_the_odds(open_page, odds):
    page = open_page(TrapMaze(["$A@", "###", "B.." if "scenarios" in odds else "..."], 2, **odds))
    harmful = page.evaluate(
        """() => Array.from({ length: 1000 }).filter(() => {
          for (const key of ["r", "ArrowRight"]) dispatchEvent(new KeyboardEvent("keydown", { key }));
          return document.querySelector("[data-part=letters] .harmful");
        }).length"""
    )
    assert 200 < harmful < 400  # seven standard deviations either way


@pytest.mark.parametrize(
    ("harmful", "chance", "ending"),
    [
        ("", "30%", "You win"),
        ("A", "30%", "You win"),
        ("B", "20%", "You win"),
        ("AB", "20%", "You lose"),
    ],
)
def test_the_solution_is_watched_in_a_chosen_world(open_page, harmful, chance, ending):
    page = open_page(TrapMaze(["@AAA$BBB@"], 2, harmful={"A": 0.5, "B": 0.4}))
    assert watch(page, harmful).startswith(ending)
    assert chance in page.inner_text("[data-part=worldChance]")
    assert set(page.locator("[data-part=letters] .harmful b").all_inner_texts()) <= set(harmful)


def test_an_impossible_world_cannot_be_watched(open_page):
    page = open_page(SURE_TRAPS)
    assert "never happens" in watch(page, "AB")
    assert page.is_disabled("[data-part=step]")


def test_a_timed_solution_is_watched_and_a_no_gives_its_reason(open_page):
    assert watch(open_page(ROOM)).startswith("You win!")
    page = open_page(TimedMaze(ROOM.map, 6))
    assert "like a chessboard" in press(page, "")
    assert page.locator("[value=solution]").count() == 0
    assert "dark: 5 cells" in page.inner_text(".key")
    assert colour_at(page, 0, 1, 4) != colour_at(page, 1, 1, 4) == colour_at(page, 2, 0, 4)
    press(page, "R")
    assert page.inner_text("[data-part=outlook]") == "No"


def test_a_large_timed_maze_says_when_the_stored_solution_is_left(open_page):
    answer = solve(TimedMaze(["S" + "." * 9, *["." * 10] * 8, "." * 9 + "D"], 40))
    page = open_page(answer)
    assert "left the stored solution" in press(page, "D" if answer.path[0] == "R" else "R")
    assert page.inner_text("[data-part=outlook]") == "Unknown"
    assert "left the stored solution" in press(page, "h")
    assert press(page, "uh").startswith("Hint: go")
    assert press(page, answer.path).startswith("You win!")


def test_a_large_trap_maze_says_when_the_stored_solution_is_left(open_page):
    letters = "ABCDEFGHIJ"
    page = open_page(TrapMaze([f".${letters}@"], 1, harmful=dict.fromkeys(letters, Fraction(1, 100))))
    assert page.inner_text("[data-part=outlook]") == "90.4%"
    assert "left the stored solution" in press(page, "L")
    assert press(page, "uh") == "Hint: go right."
    assert watch(page).startswith("You win!")


def test_an_unsettled_answer_is_not_called_a_no(open_page):
    maze = TimedMaze(["S" + "." * 49, "." * 49 + "D"], 60)
    page = open_page(TimedAnswer(maze, "UNKNOWN", shortest=50, upper=98))
    assert page.inner_text("[data-part=outlook]") == "Unknown"
    assert press(page, "Rh").startswith("UNKNOWN")


def test_a_puzzle_holds_no_solution(open_page):
    page = open_page(ROOM, puzzle=True)
    assert '"solution"' not in page.text_content("#levels")
    assert not any(
        page.is_visible(part) for part in ("[data-part=hint]", "[data-part=tabs]", "[data-part=outlook]")
    )
    assert press(page, "hRDLDRRR").startswith("You win!")


def test_a_phone_fits_and_plays_by_button_tap_and_swipe(open_page):
    page = open_page(ROOM, **PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    for move in "UDLR":
        expect(page.locator(f"[data-move={move}]")).to_be_in_viewport(ratio=1)
    page.tap("[data-move=R]")
    box = page.locator(".board").bounding_box()
    x, y = box["x"] + box["width"] * 3 / 8, box["y"] + box["height"] / 2
    page.touchscreen.tap(x, y)
    assert "row 1, column 1" in page.get_attribute(".board", "aria-label")
    page.mouse.move(x + 100, y)
    page.mouse.down()
    page.mouse.move(x + 50, y)
    page.mouse.up()
    assert "row 1, column 0" in page.get_attribute(".board", "aria-label")


def test_the_theme_follows_the_system_until_it_is_switched(open_page):
    page = open_page(load(EXAMPLES / "two_rivers.toml"), color_scheme="dark")
    assert max(colour_at(page, 0, 0, 5)[:3]) < 100
    page.click("#theme")
    assert min(colour_at(page, 0, 0, 5)[:3]) > 200


def test_a_title_stays_text(open_page):
    title = "</title></script><img src=x onerror=alert(1)> $script & 迷路"
    page = open_page(TimedMaze(ROOM.map, 5, title=title))
    assert page.title() == page.inner_text("h1") == title


def test_a_title_runs_in_its_own_direction(open_page):
    title = "راه\u200cشب\u200f \U0001fae9!"
    page = open_page(TimedMaze(ROOM.map, 5, title=title))
    assert page.title() == page.inner_text("h1") == title
    direction = "element => getComputedStyle(element).direction"
    assert [page.eval_on_selector(part, direction) for part in ("h1", ".brief")] == ["rtl", "ltr"]
