"""Runs the editor's jobs in processes of their own, where a search can be stopped at any moment.

The server writes a job as a line of JSON, and cancels it with an empty line. The worker writes each of its
messages as a line of JSON, and an empty line when the job is over, for whatever reason.
"""

import asyncio
import json
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncGenerator
from contextlib import suppress
from typing import Any

_WORKERS = 2  # One is ready for the next edit while the other winds up.
_SECONDS_TO_STOP = 1  # After that, a worker is ended and replaced.
_LONGEST_MESSAGE = 2**30
_STOPPED = b'{"error": "the solver has stopped; the terminal may say why"}\n'


class Workers:
    def __init__(self, limits: dict[str, Any]) -> None:
        self._limits = limits
        # The last to finish goes first, since it remembers the answer that a download is likely to want.
        self._idle: asyncio.LifoQueue[Process] = asyncio.LifoQueue()
        self._all: set[Process] = set()
        self._chores: set[asyncio.Task[None]] = set()
        self._closed = False

    async def start(self) -> None:
        for _ in range(_WORKERS):
            await self._add()

    async def close(self) -> None:
        self._closed = True
        for process in list(self._all):
            await self._end(process)
        await asyncio.gather(*self._chores)

    async def run(self, job: str, request: Any) -> AsyncGenerator[bytes, None]:
        """Yield the messages of a job. It is cancelled as soon as nobody listens."""
        process, over = await self._idle.get(), False
        assert process.stdin
        assert process.stdout
        try:
            process.stdin.write(json.dumps([job, request, self._limits]).encode() + b"\n")
            while (line := await process.stdout.readline()).strip():
                yield line
            over = bool(line)
            if not (over or self._closed):
                yield _STOPPED
        finally:
            if over:
                self._idle.put_nowait(process)
            else:
                self._chores.add(chore := asyncio.create_task(self._cancel(process)))
                chore.add_done_callback(self._chores.discard)

    async def _cancel(self, process: Process) -> None:
        assert process.stdin
        assert process.stdout
        with suppress(TimeoutError):
            async with asyncio.timeout(_SECONDS_TO_STOP):
                process.stdin.write(b"\n")
                while line := await process.stdout.readline():
                    if not line.strip():
                        self._idle.put_nowait(process)
                        return
        await self._end(process)
        if not self._closed:
            await self._add()

    async def _add(self) -> None:
        # In a session of its own, it does not hear the terminal's Ctrl-C.
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "mazeproof._editor.worker"),
            stdin=PIPE,
            stdout=PIPE,
            limit=_LONGEST_MESSAGE,
            start_new_session=True,
        )
        self._all.add(process)
        self._idle.put_nowait(process)

    async def _end(self, process: Process) -> None:
        assert process.stdout
        # Killing a process that has already ended would reap it behind asyncio's back, which then warns.
        if process in self._all and not process.stdout.at_eof():
            with suppress(ProcessLookupError):
                process.kill()
        self._all.discard(process)
        await process.wait()
