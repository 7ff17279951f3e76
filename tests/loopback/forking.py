"""A start in a tenth of the time: the bot's process is forked from one that has imported its modules."""

from __future__ import annotations

import asyncio
import multiprocessing
import os
import sys
from collections.abc import Mapping, Sequence
from multiprocessing.connection import Connection
from pathlib import Path

from .clock import read_shared

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["tests.loopback.preloaded", __name__])


class ForkedProcess:
    """The part of `asyncio.subprocess.Process` that `BotProcess` uses."""

    def __init__(self, process: multiprocessing.Process, stdout: asyncio.StreamReader) -> None:
        self._process, self.pid, self.stdout = process, process.pid, stdout

    @classmethod
    async def start(
        cls, arguments: Sequence[str], cwd: Path, env: Mapping[str, str], clock_file: Path | None
    ) -> ForkedProcess:
        ours, theirs = _CONTEXT.Pipe(duplex=False)
        with theirs:
            (process := _CONTEXT.Process(target=_main, args=(arguments, cwd, env, theirs, clock_file))).start()
        stdout = asyncio.StreamReader()
        await asyncio.get_running_loop().connect_read_pipe(lambda: asyncio.StreamReaderProtocol(stdout), ours)
        return cls(process, stdout)

    @property
    def returncode(self) -> int | None:
        return self._process.exitcode

    async def wait(self) -> int:
        while self.returncode is None:
            await asyncio.sleep(0.005)
        return self.returncode


def _main(
    arguments: Sequence[str], cwd: Path, env: Mapping[str, str], output: Connection, clock_file: Path | None = None
) -> None:
    from bot.chat.clock import Clock
    from bot.cli import main

    if clock_file:
        Clock.__call__ = lambda _: read_shared(clock_file)
    for stream in (sys.stdout, sys.stderr):
        stream.close()
    sys.stdout, sys.stderr = (os.fdopen(os.dup2(output.fileno(), number), "w", buffering=1) for number in (1, 2))
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.argv = ["absurdle", *arguments]
    main()
