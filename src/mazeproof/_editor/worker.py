"""One worker process of the editor. `workers.py` tells what it reads and writes.

A cancellation reaches the search as Ctrl-C does, since every solver already stops for that.
"""

import _thread
import json
import os
import signal
import sys
import threading
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

from mazeproof._core.budget import Budget
from mazeproof._core.errors import MazeError, OutOfReach
from mazeproof._editor.jobs import JOBS, warm_up


class Worker:
    def __init__(self) -> None:
        self._jobs: SimpleQueue[tuple[bytes, threading.Event]] = SimpleQueue()
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        self._cancelled: threading.Event | None = None  # of the job that is running

    def run(self) -> None:
        signal.signal(signal.SIGINT, self._on_interrupt)
        warm_up()
        for chore in self._listen, self._write:
            threading.Thread(target=chore, daemon=True).start()
        while True:
            line, cancelled = self._jobs.get()
            with suppress(KeyboardInterrupt):
                self._cancelled = cancelled
                if not cancelled.is_set():
                    self._do(*json.loads(line))
                self._cancelled = None
            self._lines.put(b"\n")

    def _do(self, job: str, request: Any, limits: dict[str, Any]) -> None:
        try:
            JOBS[job](request, Budget(**limits), self._send)
        except (MazeError, OutOfReach) as error:
            self._send({"error": str(error)})
        except MemoryError:
            self._send({"error": "the machine ran out of memory"})

    def _send(self, message: dict[str, Any]) -> None:
        self._lines.put(json.dumps(message).encode() + b"\n")

    def _on_interrupt(self, *_: object) -> None:
        if self._cancelled and self._cancelled.is_set():
            self._cancelled = None
            raise KeyboardInterrupt

    def _listen(self) -> None:
        cancelled = threading.Event()
        # Python's own standard input would be locked by this thread when the process ends.
        for line in os.fdopen(os.dup(sys.stdin.fileno()), "rb"):
            if line.strip():
                self._jobs.put((line, cancelled := threading.Event()))
            else:
                cancelled.set()
                _thread.interrupt_main()
        os._exit(0)  # The server has gone.

    def _write(self) -> None:
        """A thread of its own is never interrupted in the middle of a line."""
        with suppress(OSError), os.fdopen(os.dup(sys.stdout.fileno()), "wb") as output:
            while True:
                output.write(self._lines.get())
                output.flush()


if __name__ == "__main__":
    Worker().run()
