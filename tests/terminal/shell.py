"""The `absurdle` command, run as a user runs it."""

import io
import json
import os
import pty
import select
import shlex
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, contextmanager, suppress
from pathlib import Path
from unittest.mock import patch

import psutil

from bot import cli

ABSURDLE = (sys.executable, "-m", "bot")
_ROOT = Path(__file__).parents[2]


def environment(folder, **settings):
    inherited = {name: value for name, value in os.environ.items() if not name.endswith("_COLOR")}
    own = {"PYTHONPATH": _ROOT, "TERM": "xterm-256color", "COLUMNS": 100, "ABSURDLE_DB": folder / "games.db"}
    inherited.pop("PYTHONDONTWRITEBYTECODE", None)  # or each start would compile the source again
    return inherited | {name: str(value) for name, value in (own | settings).items()}


class Shell:
    def __init__(self, folder):
        self.folder = folder

    def run(self, arguments, typed=b"", **settings):
        """In this process, since a new one takes a second. Gives the exit code, the output and the errors."""
        typed = io.BufferedReader(io.BytesIO(typed.encode() if isinstance(typed, str) else typed))
        output, errors = io.BytesIO(), io.BytesIO()
        stdin, stdout, stderr = (
            io.TextIOWrapper(each, "cp1252", write_through=True) for each in (typed, output, errors)
        )
        with (
            patch.multiple(sys, argv=["absurdle", *shlex.split(arguments)], stdin=stdin, stdout=stdout, stderr=stderr),
            patch.dict(os.environ, environment(self.folder, **settings), clear=True),
            chdir(self.folder),
            ThreadPoolExecutor(1) as thread,  # which has no event loop of the tests' to disturb
        ):
            ending = thread.submit(cli.main).exception()
        if not isinstance(ending, SystemExit):
            raise ending
        return ending.code or 0, output.getvalue().decode(), errors.getvalue().decode()

    def text(self, arguments, typed=b"", **settings):
        code, output, errors = self.run(arguments, typed, **settings)
        assert (code, errors) == (0, "")
        return output

    def json(self, arguments, typed=b"", **settings):
        code, output, errors = self.run(f"{arguments} --json", typed, **settings)
        assert code == 0, errors
        return [json.loads(line) for line in output.splitlines()]

    def refusal(self, arguments, **settings):
        code, output, errors = self.run(arguments, **settings)
        assert (code, output, errors.count("\n")) == (2, "", 1), errors
        return errors

    @contextmanager
    def start(self, arguments, stream=subprocess.PIPE, program=ABSURDLE, **settings):
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), stream)
        command, env = [*program, *arguments.split()], environment(self.folder, **settings)
        with subprocess.Popen(command, cwd=self.folder, env=env, **streams) as process:
            try:
                yield process
            finally:
                process.kill()

    @contextmanager
    def terminal(self, arguments, **settings):
        ours, theirs = pty.openpty()
        with self.start(arguments, theirs, **settings) as process, os.fdopen(ours, "r+b", buffering=0) as screen:
            os.close(theirs)
            yield Terminal(process, screen)


class Terminal:
    def __init__(self, process, screen):
        self.process, self._screen = process, screen

    def type(self, text):
        self._screen.write(text.encode())

    def interrupt_at_prompt(self):
        """Python's readline misses a signal that comes between its prompt and its wait for a key."""
        while psutil.Process(self.process.pid).status() == psutil.STATUS_RUNNING:
            time.sleep(0.01)
        self.process.send_signal(signal.SIGINT)

    def read(self, until=None):
        """What is shown up to a prompt, or to the end."""
        shown = b""
        with suppress(OSError):  # how Linux ends a terminal's output
            while not (until and until.encode() in shown) and select.select([self._screen], [], [], 30)[0]:
                if not (more := self._screen.read(4096)):
                    break
                shown += more
        assert not until or until.encode() in shown, shown
        return shown.decode(errors="replace")
