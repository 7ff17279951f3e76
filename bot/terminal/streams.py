"""Read standard input and write standard output, whether they are a terminal or a pipe."""

import errno
import io
import json
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, cast

from rich.console import Console

from engine.lists.rows import encoding_of
from engine.solver.budget import watching
from engine.spelling import MAX_TYPED, normalise

_PATIENCE_SECONDS = 1.0
_STREAM_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)


def console() -> Console:
    """Return a console that never reads text as markup, and writes no escape codes to a pipe or under NO_COLOR."""
    plain = bool(os.environ.get("NO_COLOR")) or not sys.stdout.isatty()
    return Console(markup=False, emoji=False, highlight=False, soft_wrap=True, color_system=None if plain else "auto")


def print_json(value: dict[str, Any]) -> None:
    print(json.dumps(value), flush=True)


class Keyboard:
    def __init__(self, *, prompts: bool) -> None:
        self.is_person = prompts and sys.stdin.isatty()
        self._decoding_chosen = False

    def read(self, prompt: str, *, skip_blank: bool = True) -> str | None:
        """Return the next line, or None at the end. A huge line is cut, but stays too long to pass for a word."""
        while True:
            self._choose_decoding()
            if not (line := _ask(prompt) if self.is_person else _next_line()):
                return None
            if not skip_blank or normalise(line) or line.strip().strip("\ufeff\u200b"):
                return line.rstrip("\n")

    def _choose_decoding(self) -> None:
        """Choose the encoding from what has arrived, since a script may wait for a reply before it sends more."""
        if not self._decoding_chosen and isinstance(sys.stdin, io.TextIOWrapper):
            start = b"" if sys.stdin.isatty() else cast(io.BufferedReader, sys.stdin.buffer).peek()
            sys.stdin.reconfigure(encoding=encoding_of(start) or "utf-8", errors="replace", newline=None)
        self._decoding_chosen = True


def _ask(prompt: str) -> str:
    with suppress(ImportError):  # Windows has its own line editing
        import readline  # noqa: F401 - it gives `input` the arrow keys
    try:
        return input(prompt) + "\n"
    except EOFError:
        print()
        return ""


def _next_line() -> str:
    line = rest = sys.stdin.readline(MAX_TYPED + 2)
    while rest and not rest.endswith("\n") and len(line) > MAX_TYPED:
        rest = sys.stdin.readline(1 << 16)
    return line


@contextmanager
def progress(description: str) -> Iterator[Callable[[float, str], None]]:
    """Once a search has run for a second, show on standard error how much of its budget has gone.

    A caller that knows better can give the share, with a new description, to the function that this yields.
    """
    from rich.progress import Progress

    bar = Progress(
        *Progress.get_default_columns()[:3], console=Console(stderr=True), transient=True, redirect_stdout=False
    )
    task, began = bar.add_task(description, total=1), time.monotonic()

    def show(share: float, text: str | None = None) -> None:
        if time.monotonic() - began > _PATIENCE_SECONDS and sys.stderr.isatty():
            bar.update(task, completed=share, description=text)
            bar.start()

    try:
        with watching(show):
            yield show
    finally:
        if bar.live.is_started:
            bar.stop()


@contextmanager
def standard_streams() -> Iterator[None]:
    """Replace closed streams with the null device. If a stream fails, exit with 2, or with 1 for a broken pipe."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115 - it lasts as long as the process
    for stream in (sys.stdout, sys.stderr):  # whatever the locale says: Windows would fail on the squares in a pipe
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except OSError as error:
        if error.errno not in (errno.EPIPE, *_STREAM_FAULTS):
            raise
        with suppress(OSError):
            if error.errno != errno.EPIPE:
                print(f"Cannot read or write: {error.strerror}.", file=sys.stderr, flush=True)
        for stream in (sys.stdout, sys.stderr):  # or Python would try again, and complain, as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        sys.exit(1 if error.errno == errno.EPIPE else 2)
