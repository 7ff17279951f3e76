"""The real bot, in a process of its own, pointed at a FakeDiscord."""

from __future__ import annotations

import asyncio
import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from .fake import FakeDiscord
from .forking import ForkedProcess
from .gateway import Session
from .waiting import until

ROOT = Path(__file__).resolve().parents[2]
ABSURDLE = (sys.executable, "-m", "bot")
_INHERITED = ("PATH", "HOME", "LANG", "LC_ALL", "TMPDIR", "NUMBA_CACHE_DIR", "LD_LIBRARY_PATH", "SYSTEMROOT")


class BotExitedError(RuntimeError):
    """The bot ended before it connected."""


class BotProcess:
    """`async with BotProcess(fake, tmp_path) as bot:` starts it, waits until it is connected, and kills it after.

    `settings` are environment variables; None unsets one. ABSURDLE_DB is a file in `folder` unless they say otherwise.
    `shards` is how many this process will open, by default all that the fake recommends. Start several processes one
    after another. With `connect=False` nothing is waited for, which suits a bot that should refuse to start.
    A forked bot has Numba loaded already. To measure a start or memory, or to configure Numba, pass `forked=False`.
    With `fake_clock=True` the bot's service tells the time by `fake.clock`, so a test can make scheduled work due.
    """

    def __init__(
        self,
        fake: FakeDiscord,
        folder: Path,
        settings: Mapping[str, object] | None = None,
        *,
        command: Sequence[str] = (*ABSURDLE, "run"),
        forked: bool = True,
        fake_clock: bool = False,
        shards: int | None = None,
        connect: bool = True,
        timeout: float = 30.0,
    ) -> None:
        self.fake, self.folder, self.command = fake, folder, command
        self._forked = forked and tuple(command[:3]) == ABSURDLE
        if fake_clock and not self._forked:
            raise ValueError("only a forked bot can be given the fake's clock")
        self._clock_file = folder / "fake-clock" if fake_clock else None
        if self._clock_file:
            fake.clock.share(self._clock_file)
        self.settings = {"ABSURDLE_DB": folder / "absurdle.db", **(settings or {})}  # read again at each start
        self.shards, self.connect, self.timeout = shards, connect, timeout
        self._output = bytearray()
        self._process: asyncio.subprocess.Process | ForkedProcess | None = None
        self._sessions: list[Session] = []

    async def __aenter__(self) -> Self:
        await self.start(connect=self.connect)
        return self

    async def __aexit__(self, *exc: object) -> None:
        await self.kill()

    @property
    def log(self) -> str:
        """Standard output and standard error, of every run so far."""
        return self._output.decode(errors="replace")

    async def logged(self, text: str) -> None:
        """The log comes through a pipe, so a line may arrive after what it tells of has been seen elsewhere."""
        await until(lambda: text in self.log, self.timeout, f"the log to say {text!r}")

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.returncode is None

    @property
    def rss(self) -> int:
        """Resident memory, in bytes."""
        statm = Path(f"/proc/{self.pid}/statm")
        if statm.exists():
            return int(statm.read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.pid)])) * 1024

    async def start(self, *, connect: bool = True) -> None:
        if self.running:
            raise RuntimeError("the bot is already running")
        earlier, self._sessions = self.fake.gateway.identifies, []
        where = {"cwd": self.folder, "env": self._environment()}
        if self._forked:
            self._process = await ForkedProcess.start(self.command[3:], **where, clock_file=self._clock_file)
        else:
            streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
            self._process = await asyncio.create_subprocess_exec(*self.command, **where, **streams)
        self._reader = asyncio.create_task(self._read(self._process.stdout))
        if connect:
            try:
                await self._await_connection(earlier)
            except BaseException:
                await self.kill()
                raise

    async def wait(self) -> int:
        """The exit code, once the bot has ended and its log is whole."""
        try:
            async with asyncio.timeout(self.timeout):
                code = await self._process.wait()
                await asyncio.shield(self._reader)
        except TimeoutError:
            raise TimeoutError(f"the bot did not exit within {self.timeout:g} s:\n{self.log}") from None
        await until(lambda: not any(s.connection for s in self._sessions), self.timeout, "the websockets to close")
        return code

    async def stop(self, signum: int = signal.SIGTERM) -> int:
        if self.running:
            # Not Process.send_signal, which may reap the child behind asyncio's back and so lose its exit code.
            with suppress(ProcessLookupError):
                os.kill(self.pid, signum)
        return await self.wait()

    async def kill(self) -> int:
        return await self.stop(signal.SIGKILL)

    async def restart(self) -> None:
        """SIGKILL if it still runs, then start again and wait until it is connected."""
        await self.kill()
        await self.start()

    def _environment(self) -> dict[str, str]:
        inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        python = {"PYTHONPATH": ROOT, "PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8"}
        merged = {**inherited, **python, **self.fake.env, **self.settings}
        if not merged.get("DISCORD_API_URL"):
            raise ValueError("without DISCORD_API_URL the bot would dial the real Discord")
        return {name: str(value) for name, value in merged.items() if value is not None}

    async def _read(self, pipe: asyncio.StreamReader) -> None:
        while chunk := await pipe.read(1 << 16):
            self._output += chunk

    async def _await_connection(self, earlier: int) -> None:
        shards = self.shards or self.fake.shards

        def settled() -> bool:
            self._sessions = [session for session in self.fake.gateway.connected if session.id > earlier]
            return (len(self._sessions) >= shards and "guess" in self.fake.commands) or not self.running

        try:
            await until(settled, self.timeout)
        except TimeoutError:
            raise TimeoutError(f"the bot did not connect within {self.timeout:g} s:\n{self.log}") from None
        if not self.running:
            raise BotExitedError(f"the bot exited with {await self.wait()} before it connected:\n{self.log}")
