"""The editor's page, with its style and its script inside it."""

import json
from pathlib import Path
from string import Template

from mazeproof._editor.drawing import USUAL_CHANCE, blank
from mazeproof._editor.file import MazeFile
from mazeproof._editor.starts import GENERATORS, examples
from mazeproof._views.page.assets import hash_of, read, script_of

_FOLDER = Path(__file__).parent / "browser"


def editor_page(file: MazeFile | None, case: int) -> str:
    setup = {
        "name": file and Path(file.name).name,
        "key": file and str(file.path),  # under which the browser keeps an unsaved drawing
        "case": case,
        "blank": blank(),
        "usualChance": USUAL_CHANCE,
        "examples": [{"name": name, "drawing": drawing} for name, drawing in examples().items()],
        "generators": list(GENERATORS),
    }
    style = read("base.css") + read("level.css") + (_FOLDER / "editor.css").read_text(encoding="utf-8")
    script = script_of(_FOLDER / "main.js")
    return Template((_FOLDER / "editor.html").read_text(encoding="utf-8")).substitute(
        policy="default-src 'none'; base-uri 'none'; form-action 'none'; connect-src 'self'; img-src data:; "
        f"style-src '{hash_of(style)}'; script-src '{hash_of(script)}'",
        style=style,
        script=script,
        setup=json.dumps(setup).replace("<", "\\u003c"),
    )
