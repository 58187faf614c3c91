import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from textwrap import dedent

import pytest


@pytest.fixture(scope="session")
def contestant(tmp_path_factory):
    """contestant("traps", "bit-order") is the command of a C++ solution with that slip."""
    compiler = shutil.which("c++") or pytest.skip("there is no C++ compiler")

    @cache
    def built(game):
        program = tmp_path_factory.mktemp(game) / game
        source = Path(__file__).parent / "programs" / f"{game}.cpp"
        subprocess.run([compiler, "-O1", "-std=c++17", source, "-o", program], check=True)
        return str(program)

    return lambda game, *slip: [built(game), *slip]


@pytest.fixture
def script(tmp_path):
    """script("print(1)") is the command of that Python program."""

    def written(source):
        (tmp_path / "program.py").write_text(dedent(source))
        return [sys.executable, "-S", str(tmp_path / "program.py")]

    return written
