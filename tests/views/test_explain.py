import io
import os
import re
import sys
from fractions import Fraction
from pathlib import Path

import oracles
import pytest
from hypothesis import given, settings
from mazes import EXAMPLES, timed_mazes, trap_mazes

from mazeproof import (
    Interrupted,
    MazeError,
    TimedAnswer,
    TimedMaze,
    TrapAnswer,
    TrapMaze,
    dumps,
    explain,
    load,
    solve,
)
from mazeproof._core.frozen import FrozenMap
from mazeproof._timed import what_if
from mazeproof._timed.check.bounds import KINDS
from mazeproof._timed.generators import generate
from mazeproof._traps.generators import patches
from mazeproof._views.text import timed_words
from mazeproof._views.text.terminal import fitted

ROOM = ["S.X.", "..X.", "...D"]
ESCAPES = re.compile("\x1b\\[[0-9;]*m")


def prose(subject, **options):
    return " ".join(explain(subject, **options).split())


def test_the_plan_has_the_odds_at_each_fork():
    words = prose(load(EXAMPLES / "two_rivers.toml"))
    assert words.startswith("Two rivers 0.720 (exactly 18/25) is the best chance")
    assert "Go left 2, down onto A at 1,0." in words
    assert "A is harmless, 80%:" in words
    assert "A is harmful, 20% (health 1 left):" in words
    assert "That works if B is harmless, 40%." in words


def test_the_chance_at_each_health_and_with_full_knowledge():
    words = prose(TrapMaze(["@AA$BC@"], 5, harmful={"A": 0.5, "B": 0.25, "C": 0.5})).replace(
        " " + "█" * 30, ""
    )
    assert "would win 100% of games too: here, not knowing costs nothing" in words
    assert re.search("each health 1 50% █{15} 2 87.5% █{26} 3 to 5 100%$", words)


def test_findings_on_traps_that_run_out_of_time_say_so():
    hard = TrapAnswer(patches(letters=26, health=5), Fraction(0), Fraction(1), ())
    assert "each health Not worked out: the exact value needs more time" in prose(hard, seconds=0.01)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (["$A."], "The map has no exit."),
        (["$#A@"], "Walls cut the start off from every exit."),
        (["$AA@"], "each way to an exit takes at least 2 steps on harmful traps"),
    ],
)
def test_a_chance_of_nothing_has_its_cause(rows, cause):
    assert cause in prose(TrapMaze(rows, 2, harmful={"A": 1}))


@pytest.mark.parametrize(
    ("maze", "reason"),
    [
        (TimedMaze(["SXD"], 2), "Walls cut the door off"),
        (TimedMaze(ROOM, 3), "the shortest path takes 5 moves"),
        (TimedMaze(ROOM, 6), "an odd number of moves (the shortest has 5). But 6 is even"),
        (TimedMaze(ROOM, 11), "needs 12 different cells, but only 10 can be reached"),
        (load(EXAMPLES / "mutilated_chessboard.toml"), "17 dark ones. But only 16 dark cells"),
        (load(EXAMPLES / "dead_ends.toml"), "needs 18 different cells, but without such dead ends only 17"),
        (TimedMaze(["...XX...", "S......D", "...XX..."], 17), "are 6 and 6 moves, and the corridors add 3"),
        (load(EXAMPLES / "city_blocks.toml"), "by 4: the remainder is always 0"),
        (TimedMaze(["S..", ".X.", "..D"], 6), "any way through the part entered at 0,0 takes 4 moves"),
        (TimedMaze(generate("r20", 9).map, 61), "at most 59 moves, not 61"),
    ],
)
def test_a_no_has_its_reason_in_the_maze_s_own_numbers(maze, reason):
    assert reason in prose(maze)


def test_every_kind_of_certificate_has_words_of_its_own():
    assert set(KINDS) <= set(timed_words._REASONS)


def test_a_time_in_a_gap_is_not_said_to_be_above_the_bound():
    reason = FrozenMap({"kind": "branch-and-cut", "upper": 9, "blocks": ()})
    below, above = (timed_words.why(TimedAnswer(TimedMaze(ROOM, t), "NO", reason=reason)) for t in (7, 11))
    assert "at most" not in below
    assert "no way through adds up to 7 moves" in below
    assert "at most 9 moves, not 11" in above


def test_a_kind_from_a_later_version_is_still_explained():
    answer = TimedAnswer(TimedMaze(ROOM, 9), "NO", reason=FrozenMap({"kind": "novel"}))
    assert 'A proof of the kind "novel" shows that no path has 9 moves' in prose(answer)


@settings(max_examples=150)
@given(timed_mazes(4, 4))
@pytest.mark.slow
def test_the_nearest_times_are_the_nearest(maze):
    lengths = oracles.path_counts(maze.map)
    said = re.search(r"The nearest times? that works? (?:is|are) ([^.]*)\.", prose(maze))
    if maze.time in lengths or not lengths:
        assert said is None
    else:
        gap = min(abs(length - maze.time) for length in lengths)
        assert said[1] == " and ".join(str(n) for n in sorted(lengths) if abs(n - maze.time) == gap)


def test_the_path_is_drawn_on_the_map():
    assert explain(TimedMaze(["S.X", "X.D"], 3)).splitlines()[2:6] == [
        "     0   1   2",
        "  0  S─▸─┐   X",
        "         ▾",
        "  1  X   └─▸─D",
    ]


def test_a_large_map_is_drawn_closely_and_a_huge_one_not_at_all():
    tall = TrapMaze(["$A", *[".#"] * 12, "B@"], 1, harmful={"A": 0.5, "B": 0.5})
    assert {"   0  $ a", "   1  │ #", "  13  B─@"} <= set(explain(tall).splitlines())
    assert "1×202, is too large to print" in explain(TimedMaze(["S" + "." * 200 + "D"], 201))


def test_unsettled_answers_claim_only_their_bounds():
    traps = TrapAnswer(load(EXAMPLES / "two_rivers.toml"), Fraction(0), Fraction(7771, 10000), ())
    assert "UNKNOWN: the best chance of leaving alive with health 2 is from 0% to 77.8%" in prose(traps)
    words = prose(TimedAnswer(TimedMaze(ROOM, 7), "UNKNOWN", shortest=5, upper=9))
    assert words.startswith("UNKNOWN")
    assert "from 5 to 9 moves, but neither found nor ruled out 7" in words


def test_findings_that_run_out_of_time_say_so():
    answer = solve(TimedMaze(generate("r20", 30).map, 900))
    words = prose(answer, seconds=1e-6, pruning=True)
    assert "no time to look for the nearest time" in words
    assert words.count("stopped at the limits") == 6


def steps_of(maze):
    return [int(row[16:26].replace(",", "")) for row in explain(maze, pruning=True).splitlines()[-6:]]


def test_pruning_counts_each_cell_added_to_a_path():
    # Unpruned, the search tries S, then SR, SRD, SD and SDR. Parity refutes S at once.
    assert steps_of(TimedMaze(["S.", ".D"], 3)) == [5, 1, 1, 1, 1, 1]


@given(timed_mazes(4, 4))
def test_more_pruning_never_takes_more_steps(maze):
    steps = steps_of(maze)
    assert steps == sorted(steps, reverse=True)


def test_pruning_stops_at_its_cap(monkeypatch):
    monkeypatch.setattr(what_if, "MOST_STEPS", 500)
    words = prose(load(EXAMPLES / "mutilated_chessboard.toml"), pruning=True)
    assert words.endswith("+ flood fill 500 or more (stopped at the cap) + colours 1")


@settings(max_examples=40)
@given(trap_mazes() | timed_mazes())
@pytest.mark.slow
def test_colour_changes_no_word(maze):
    answer = solve(maze)
    plain, coloured = explain(answer), explain(answer, colour=True)
    assert "\x1b" not in plain
    assert ESCAPES.sub("", coloured) == plain != coloured
    assert fitted(plain, io.TextIOWrapper(io.BytesIO(), "cp1252")).isascii()


def test_a_title_stays_text():
    words = explain(TimedMaze(ROOM, 5, title="[red]迷路\x1b[2J\nnext"))
    assert words.splitlines()[0] == "[red]迷路\\x1b[2J next"


@pytest.mark.parametrize(
    "title", ["راه\u200cشب\u200f (۲)", "\U0001f469\u200d\U0001f680 \U0001fae9", "a\u2067א\u2069b"]
)
def test_a_title_arrives_as_written(title, command):
    maze = TimedMaze(ROOM, 5, title=title)
    assert explain(maze).splitlines()[0] == title
    Path("a.toml").write_text(dumps(maze), encoding="utf-8")
    assert command("solve", "--table", "a.toml").out.endswith(f"  {title}\n")


def test_a_title_cannot_turn_the_text_after_it():
    words = explain(TimedMaze(ROOM, 5, title="\u202eab\x9b\u2067\u202bא"))
    assert words.splitlines()[0] == "\\u202eab\\x9b\u2067\u202bא\u202c\u2069"


def test_bad_arguments_are_refused():
    with pytest.raises(MazeError, match="expected a maze or an answer"):
        explain("maze.toml")
    with pytest.raises(MazeError, match="for timed mazes"):
        explain(load(EXAMPLES / "two_rivers.toml"), pruning=True)
    with pytest.raises(MazeError, match="seconds must be a positive"):
        explain(solve(TimedMaze(ROOM, 5)), seconds=0)


def test_the_command_explains_every_case(command):
    run = command("explain", EXAMPLES / "timed_sample.in")
    assert (run.status, run.err) == (0, "")
    assert re.findall(r"Case \d|^NO|^YES", run.out, re.MULTILINE) == ["NO", "Case 2", "YES"]
    second = command("explain", EXAMPLES / "timed_sample.in", "--case", 2)
    assert second.out == explain(load(EXAMPLES / "timed_sample.in", case=2)) + "\n"


def test_the_command_s_exit_statuses(command):
    assert command("explain", "-", stdin="2 2 2\nS.\n").status == 2
    refused = command("explain", "--pruning", EXAMPLES / "two_rivers.toml")
    assert (refused.status, refused.out) == (2, "")
    assert "two_rivers.toml" in refused.err
    hard = "100 100 7420\n" + "\n".join(generate("r20", 100).map)
    unsettled = command("explain", "-", "--time", 7421, "--seconds", 0.001, stdin=hard)
    assert (unsettled.status, unsettled.out[:7]) == (3, "UNKNOWN")


@pytest.mark.parametrize(
    ("terminal", "settings", "coloured"),
    [(True, {}, True), (True, {"NO_COLOR": "1"}, False), (True, {"TERM": "dumb"}, False), (False, {}, False)],
)
def test_colour_is_for_a_terminal_that_wants_it(command, monkeypatch, terminal, settings, coloured):
    monkeypatch.setattr(os, "environ", settings)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
    assert ("\x1b[" in command("explain", EXAMPLES / "two_rivers.toml").out) == coloured


@pytest.mark.parametrize(
    ("name", "lesson"),
    [
        ("blind_choice", "A player who knew which traps are harmful would win 88%"),
        ("canary", "Go left, up 2 onto D"),
        ("city_blocks", "The nearest times that work are 20 and 24"),
        ("long_way_round", "YES"),
    ],
)
def test_an_example_teaches_what_it_says(name, lesson):
    assert lesson in prose(load(EXAMPLES / f"{name}.toml"))


def test_ctrl_c_gives_what_was_proved_and_writes_nothing(command, monkeypatch):
    def interrupted(maze, **limits):
        raise Interrupted(TrapAnswer(maze, Fraction(0), Fraction(3, 4), ()))

    for name in "explain", "show":
        monkeypatch.setattr(f"mazeproof._cli.commands.{name}.solve", interrupted)
    explained = command("explain", EXAMPLES / "two_rivers.toml")
    shown = command("show", EXAMPLES / "two_rivers.toml", "-o", "a.svg")
    assert (explained.status, shown.status, list(Path().iterdir())) == (130, 130, [])
    assert "from 0% to 75%" in explained.out
    assert "0.750000" in shown.err


def test_the_worlds_are_named_when_there_are_few():
    words = prose(load(EXAMPLES / "canary.toml"))
    assert "the harmful ones are AC (33.3%), BC (33.3%) or ABD (33.3%)" in words
