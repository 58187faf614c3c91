"""The shape of the source: which part may import which."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

SOURCE = Path(__file__).parent.parent / "src" / "mazeproof"
LAYERS = [
    {"_core", "_native"},
    {"_traps", "_timed"},
    {"_games", "_solve", "_check", "_batch"},
    {"_formats"},
    {"_views"},
    {"_setter", "gym"},
    {"_editor"},
    {"__init__", "_cli"},
]


def name_of(file):
    return ".".join(file.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__")


FILES = {name_of(file): file for ending in ("py", "pyi") for file in SOURCE.rglob(f"*.{ending}")}


def imports_of(module):
    """Yield the package's modules that `module` imports, inside functions and for type checkers too."""
    for node in ast.walk(ast.parse(FILES[module].read_text(encoding="utf-8"))):
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            # Only the list of public names has relative imports.
            home = ["mazeproof"] * getattr(node, "level", 0) + [getattr(node, "module", "")]
            for alias in node.names:
                package, *parts = ".".join(filter(None, [*home, alias.name])).split(".")
                if package == "mazeproof":
                    yield ".".join(parts) if ".".join(parts) in FILES else ".".join(parts[:-1]) or "__init__"


def imported_by(part):
    modules = [module for module in FILES if f"{module}.".startswith(f"{part}.")]
    assert modules
    return {name for module in modules for name in imports_of(module)}


@pytest.mark.slow
def test_there_is_no_import_cycle():
    TopologicalSorter({module: set(imports_of(module)) for module in FILES}).prepare()


@pytest.mark.slow
@pytest.mark.parametrize("part", sorted(set().union(*LAYERS)))
def test_a_layer_imports_only_those_before_it_and_a_game_never_the_other(part):
    level = next(number for number, layer in enumerate(LAYERS) if part in layer)
    allowed = set().union(*LAYERS[:level], {part} if part in ("_traps", "_timed") else LAYERS[level])
    assert {name.split(".")[0] for name in imported_by(part)} <= allowed


@pytest.mark.parametrize("game", ["_traps", "_timed"])
def test_a_checker_imports_only_the_model_and_a_plain_solver_nothing(game):
    allowed = ("_core.", f"{game}.maze", f"{game}.check")
    assert [name for name in imported_by(f"{game}.check") if not name.startswith(allowed)] == []
    assert imported_by(f"{game}.plain.solver") == set()


@pytest.mark.parametrize("game", ["_traps", "_timed"])
def test_the_plain_side_needs_no_engine(game):
    assert [name for name in imported_by(f"{game}.plain") if ".engine" in name or "_native" in name] == []


def test_no_view_imports_a_checker():
    assert [name for name in imported_by("_views") if ".check" in name] == []
