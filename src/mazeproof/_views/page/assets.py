"""The scripts and styles of this folder, made ready to stand inside one HTML file."""

import re
from base64 import b64encode
from graphlib import TopologicalSorter
from hashlib import sha256
from pathlib import Path

FOLDER = Path(__file__).parent
_IMPORT = re.compile(r'^import [^;]*"([^"]+)";\n', flags=re.MULTILINE)


def read(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")


def script_of(main: Path) -> str:
    """Join a module and all that it imports into one. Their top-level names must differ."""
    sources: dict[Path, str] = {}
    order: TopologicalSorter[Path] = TopologicalSorter()
    waiting = [main.resolve()]
    while waiting:
        if (file := waiting.pop()) not in sources:
            sources[file] = file.read_text(encoding="utf-8")
            imported = [(file.parent / name).resolve() for name in _IMPORT.findall(sources[file])]
            order.add(file, *imported)
            waiting += imported
    return "\n".join(_IMPORT.sub("", sources[file]) for file in order.static_order())


def hash_of(source: str) -> str:
    """Return what lets `source`, and nothing else, run under a page's security policy."""
    return "sha256-" + b64encode(sha256(source.encode()).digest()).decode()
