"""Files and answers of format 1 keep opening. Add to saved/, but never change what is there."""

from pathlib import Path

import pytest

SAVED = Path(__file__).parent / "saved"


@pytest.mark.parametrize("answers", sorted(SAVED.glob("*.jsonl")), ids=lambda path: path.stem)
def test_saved_answers_still_pass_against_their_saved_mazes(command, answers):
    lines = answers.read_text().splitlines()
    expected = ["undecided" if '"kind": "search"' in line else "passed" for line in lines]
    out = command("check", answers.with_suffix(""), answers).out
    assert [line.split(": ")[1] for line in out.splitlines() if line.startswith("case ")] == expected
