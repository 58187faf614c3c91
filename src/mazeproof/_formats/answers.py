"""Reads saved answers: JSON objects, one a line as `--json` prints them, or spread out by another tool."""

import json
import re
from collections.abc import Iterator
from typing import Any

from mazeproof._core.errors import MazeError
from mazeproof._formats.nesting import MAX_NESTING, is_too_deep, too_deep
from mazeproof._formats.source import File, opened
from mazeproof._formats.window import Window

_BETWEEN = re.compile(r"[\s\[\],]*")  # also passes over the brackets of one list of answers
_DEEP_LIST = re.compile(rf"\[(?:\s*+\[){{{MAX_NESTING}}}")


def load_answers(file: File) -> Iterator[dict[str, Any]]:
    """Yield the JSON objects of a file of saved answers, each ready for `check`."""
    for _, record in numbered_records(file):
        yield record


def numbered_records(file: File) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield each object with the line that it begins on."""
    decoder = json.JSONDecoder()
    with opened(file) as pieces:
        window = Window(pieces, 1)
        while True:
            between = _BETWEEN.match(window.text, window.at)
            assert between
            if deep := _DEEP_LIST.search(window.text, *between.span()):
                raise too_deep(window.line(deep.start()))
            if between.end() == len(window.text):
                if window.widen():
                    continue
                return
            window.at = between.end()
            line = window.line(window.at)
            if window.text[window.at] != "{":
                raise MazeError("expected an answer as a JSON object; save answers with --json", line=line)
            try:
                record, window.at = decoder.raw_decode(window.text, window.at)
            except json.JSONDecodeError as error:
                # No JSON token spans lines, so a fault before the last line is not the window's edge.
                if "\n" not in window.text[error.pos :] and window.widen():
                    continue
                cause = f"this is not valid JSON: {error.msg[:1].lower()}{error.msg[1:].removesuffix(' at')}"
                raise MazeError(cause, line=window.line(min(error.pos, len(window.text.rstrip())))) from None
            except ValueError:
                raise MazeError("a number is too long", line=line) from None
            except RecursionError:
                raise too_deep(line) from None
            if is_too_deep(record):
                raise too_deep(line)
            yield line, record
