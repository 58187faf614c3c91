"""Reads mazeproof's own format."""

import re
import tomllib
from collections.abc import Callable, Collection
from decimal import Decimal, InvalidOperation
from difflib import get_close_matches
from typing import Any

from mazeproof._core.errors import MazeError, PartError
from mazeproof._core.repair import plain_text, toml_repairs
from mazeproof._core.validate import require_switch
from mazeproof._core.wording import quoted
from mazeproof._formats.drawn import line_of_cell, timed_maze
from mazeproof._formats.nesting import deep_toml_line, is_too_deep, too_deep
from mazeproof._formats.source import Overrides
from mazeproof._games import Maze
from mazeproof._timed.maze import TimedMaze
from mazeproof._traps.maze import TrapMaze

FORMAT = 1

_COMMON_KEYS = ("format", "game", "title", "map")


def read(text: str, overrides: Overrides) -> Maze:
    try:
        return _maze(_lower_case_keys(_parse(text)), overrides)
    except PartError as error:
        raise MazeError(error.cause, line=_line_of(plain_text(text), error)) from None


def _parse(text: str) -> dict[str, Any]:
    faults: dict[str, MazeError] = {}
    for attempt in toml_repairs(text):
        if attempt in faults:
            continue
        if line := deep_toml_line(attempt):
            faults[attempt] = too_deep(line)
            continue
        try:
            table = tomllib.loads(attempt, parse_float=Decimal)
        except tomllib.TOMLDecodeError as error:
            faults[attempt] = _syntax_error(text, str(error))
            continue
        except (ValueError, InvalidOperation):
            raise MazeError("a number is too long") from None
        for key, value in table.items():
            if is_too_deep({key: value}):
                raise PartError(too_deep(None).cause, key)
        return table
    raise faults[attempt]


def _syntax_error(text: str, message: str) -> MazeError:
    cause, _, place = message.rpartition(" (at ")
    lines = text.rstrip().split("\n")
    line = min(int(found[1]), len(lines)) if (found := re.match(r"line (\d+)", place)) else len(lines)
    if re.search(r"=\s*[0-9.]+\s*[/%,]|=\s*[^\W\d]|=\s*\.", lines[line - 1]):  # = 2/5, = traps, = .4
        cause += '; write numbers as 0.4, and put words, "2/5" and "40%" in quotes'
    return MazeError(f"this is not valid TOML: {cause[:1].lower()}{cause[1:]}", line=line)


def _lower_case_keys(table: dict[str, Any]) -> dict[str, Any]:
    lowered: dict[str, Any] = {}
    for key, value in table.items():
        if key.lower() in lowered:
            raise PartError(f"the key {quoted(key.lower())} is given twice", key)
        lowered[key.lower()] = value
    return lowered


def _maze(table: dict[str, Any], overrides: Overrides) -> Maze:
    version = table.get("format", FORMAT)
    if type(version) is not int or version != FORMAT:
        raise PartError(f"the format is {quoted(version)}, and this version reads format {FORMAT}", "format")
    game = table.get("game")
    if game is None:
        game = "traps" if "health" in table or "$" in plain_text(str(table.get("map"))) else "timed"
    if not isinstance(game, str) or (game := plain_text(game).strip().lower()) not in _GAMES:
        raise PartError(f'the game must be "traps" or "timed", not {quoted(game)}', "game")
    keys, make_maze = _GAMES[game]
    _require_known(table, (*_COMMON_KEYS, *keys), f"a {game} maze")
    _require_top_level(table)
    if "map" not in table:
        raise PartError("the key `map` is missing", "map")
    if "\ufffd" in str(table.get("title")):
        raise PartError("the title has bytes that are not UTF-8; save the file as UTF-8", "title")
    return make_maze(table, overrides)


def _timed_maze(table: dict[str, Any], overrides: Overrides) -> TimedMaze:
    overrides.allow_only("timed", "a timed maze in TOML")
    if require_switch(table.get("fill", False), "fill") and overrides.time is None and not overrides.fill:
        overrides = overrides._replace(fill=True, time=_unquoted(table.get("time")))
    if "door" in table:
        if plain_text(str(table["door"])).strip().lower() != "anywhere":
            raise PartError(f'the door must be "anywhere", not {quoted(table["door"])}; or draw a D', "door")
        if overrides.door is None:
            overrides = overrides._replace(door="anywhere")
    return timed_maze(table["map"], overrides, _unquoted(table.get("time")), table.get("title"))


def _trap_maze(table: dict[str, Any], overrides: Overrides) -> TrapMaze:
    overrides.allow_only("traps", "a trap maze")
    health = _unquoted(table.get("health")) if overrides.health is None else overrides.health
    if health is None:
        raise PartError("the key `health` is missing; add it, or give --health", "health")
    return TrapMaze(
        table["map"],
        health,
        harmful=table.get("harmful"),
        weights=table.get("weights"),
        scenarios=_scenarios(table["scenario"]) if "scenario" in table else None,
        title=table.get("title"),
    )


# Each game's own keys, and what makes a maze of them.
_GAMES: dict[str, tuple[tuple[str, ...], Callable[[dict[str, Any], Overrides], Maze]]] = {
    "timed": (("time", "fill", "door"), _timed_maze),
    "traps": (("health", "harmful", "weights", "scenario"), _trap_maze),
}


def _unquoted(value: Any) -> Any:
    return int(value) if isinstance(value, str) and re.fullmatch(r"\s*[0-9]{1,20}\s*", value) else value


def _scenarios(tables: Any) -> list[tuple[str, Any]]:
    if not (isinstance(tables, list) and all(isinstance(table, dict) for table in tables)):
        raise PartError("each scenario must be a table of its own, headed [[scenario]]", "scenario")
    pairs = []
    for index, table in enumerate(map(_lower_case_keys, tables)):
        _require_known(table, ("harmful", "weight"), "a scenario")
        for key in "harmful", "weight":
            if key not in table:
                raise PartError(f"the scenario has no `{key}`", "scenarios", index)
        pairs.append((table["harmful"], table["weight"]))
    return pairs


def _require_known(table: dict[str, Any], known: Collection[str], owner: str) -> None:
    for key in table:
        if key not in known:
            nearest = get_close_matches(key, known, n=1, cutoff=0.4)
            hint = f"did you mean `{nearest[0]}`?" if nearest else f"its keys are {', '.join(known)}"
            if len(key) == 1 and "health" in known:
                hint = "a letter's chance belongs under [harmful]"
            raise PartError(f"{owner} has no key {quoted(key)}; {hint}", key)


def _require_top_level(table: dict[str, Any]) -> None:
    """In TOML, every key below a table's heading belongs to that table, which surprises people."""
    scenarios = table.get("scenario")
    for inner in table.get("harmful"), *(scenarios if isinstance(scenarios, list) else []):
        for key in inner if isinstance(inner, dict) else ():
            if key.lower() in (*_COMMON_KEYS, "health"):
                raise PartError(f"`{key}` must come above the first [heading] of the file", key)


def _line_of(text: str, error: PartError) -> int:
    """Return the line of a faulty part. The TOML parser keeps no positions, so this looks for its key."""

    def find(pattern: str, after: int = 0) -> list[re.Match[str]]:
        return list(re.compile(pattern, re.IGNORECASE | re.MULTILINE).finditer(text, after))

    def find_key(key: str, after: int = 0) -> list[re.Match[str]]:
        return find(rf"""(?:^[ \t\[]*|[{{,.][ \t]*)["']?{re.escape(key)}["']?[ \t]*[=\].]""", after)

    places = find_key("scenario" if error.part == "scenarios" else error.part)
    if error.part == "scenarios" and isinstance(error.index, int):
        places = places[error.index :] or places
    if error.part == "harmful" and isinstance(error.index, str) and places:
        places = find_key(error.index, places[0].start()) or places
    if not places:
        return 1
    line = 1 + text.count("\n", 0, places[0].start())
    if error.part == "map" and isinstance(error.index, int):
        return line_of_cell(re.sub(r"""["'\[\],]|\\n""", "", text[places[0].end() :]), error.index, line)
    return line
