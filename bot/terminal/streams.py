"""Standard input and output, for people and for pipes."""

import codecs
import io
import json
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, cast

from rich.console import Console

from engine.solver.budget import watching
from engine.spelling import MAX_TYPED, normalise

_PATIENCE_SECONDS = 1.0


def console() -> Console:
    """Players' text is never markup. In a pipe, and under NO_COLOR, there are no escape codes at all."""
    plain = bool(os.environ.get("NO_COLOR")) or not sys.stdout.isatty()
    return Console(markup=False, emoji=False, highlight=False, soft_wrap=True, color_system=None if plain else "auto")


def print_json(value: dict[str, Any]) -> None:
    print(json.dumps(value), flush=True)


class Keyboard:
    def __init__(self, *, prompts: bool) -> None:
        self.is_person = prompts and sys.stdin.isatty()
        self._decoding_chosen = False

    def read(self, prompt: str, *, skip_blank: bool = True) -> str | None:
        """The next line, or None at the end. A huge one is cut, though never to something that passes for a word."""
        while True:
            self._choose_decoding()
            if not (line := _ask(prompt) if self.is_person else _next_line()):
                return None
            if not skip_blank or normalise(line) or line.strip().strip("\ufeff\u200b"):
                return line.rstrip("\n")

    def _choose_decoding(self) -> None:
        """A file of guesses may have been saved by Windows."""
        if not self._decoding_chosen and isinstance(sys.stdin, io.TextIOWrapper):
            start = b"" if sys.stdin.isatty() else cast(io.BufferedReader, sys.stdin.buffer).peek(2)[:2]
            encoding = "utf-16" if start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8"
            sys.stdin.reconfigure(encoding=encoding, errors="replace", newline=None)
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
def progress(description: str) -> Iterator[None]:
    """Once a search has run for a second, show on standard error how much of its budget has gone."""
    from rich.progress import Progress

    bar = Progress(
        *Progress.get_default_columns()[:3], console=Console(stderr=True), transient=True, redirect_stdout=False
    )
    task, began = bar.add_task(description, total=1), time.monotonic()

    def show(share: float) -> None:
        if time.monotonic() - began > _PATIENCE_SECONDS and sys.stderr.isatty():
            bar.update(task, completed=share)
            bar.start()

    try:
        with watching(show):
            yield
    finally:
        if bar.live.is_started:
            bar.stop()
