"""The flags that spread a batch over local processes or a Dask cluster."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from mazeproof._budget import usable_cores
from mazeproof._cli.options import positive_whole
from mazeproof._cli.status import tell
from mazeproof._errors import MazeError, quoted

if TYPE_CHECKING:
    from concurrent.futures import Executor

MAX_JOBS = 256
_SECONDS_TO_CONNECT = 10


def add_job_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("batches").add_mutually_exclusive_group()
    group.add_argument("--jobs", type=positive_whole, metavar="N", help="work on N cases at once")
    group.add_argument("--scheduler", metavar="ADDRESS", help="work on the Dask cluster at this address")


def is_batch(arguments: Namespace) -> bool:
    return arguments.scheduler is not None or (arguments.jobs or 1) > 1


def threads_per_job(arguments: Namespace) -> int:
    """Share the cores out, so that jobs do not fight over them. A Dask worker counts on one a task."""
    return max(1, usable_cores() // arguments.jobs) if arguments.jobs else 1


@contextmanager
def executor_for(arguments: Namespace) -> Iterator[tuple[Executor, int]]:
    """Give the executor of a batch, and how many tasks it runs at once."""
    if arguments.scheduler is not None:
        with _cluster(arguments.scheduler) as cluster:
            yield cluster
        return
    if arguments.jobs > MAX_JOBS:
        raise MazeError(f"--jobs is {arguments.jobs}, and the limit is {MAX_JOBS}")
    from mazeproof._pool import Pool

    with Pool(arguments.jobs) as pool:
        yield pool, arguments.jobs


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client
    except ImportError:
        raise MazeError('--scheduler needs Dask: in mazeproof\'s folder, run pip install ".[dask]"') from None
    if not address.strip():  # Dask would start a cluster of its own.
        raise MazeError("--scheduler needs an address, such as tcp://127.0.0.1:8786")
    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise MazeError(f"cannot reach a Dask scheduler at {quoted(address)}: {error}") from None
    try:
        threads = sum(client.nthreads().values())
        if not threads:
            tell("the cluster has no workers yet; waiting for one")
        # By default Dask would take equal cases for one task, and hash every maze to find them.
        yield client.get_executor(pure=False), max(threads, usable_cores())
    finally:
        client.close()
