"""The `absurdle` command, run as a user runs it."""

import json
import os
import pty
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

ABSURDLE = (sys.executable, "-m", "bot")
_ROOT = Path(__file__).parents[3]


def environment(folder, **settings):
    inherited = {name: value for name, value in os.environ.items() if not name.endswith("_COLOR")}
    own = {"PYTHONPATH": _ROOT, "TERM": "xterm-256color", "COLUMNS": 100, "ABSURDLE_DB": folder / "games.db"}
    return inherited | {name: str(value) for name, value in (own | settings).items()}


class Shell:
    def __init__(self, folder):
        self.folder = folder

    def run(self, arguments, typed=b"", **settings):
        """Gives the exit code, the output and the errors."""
        done = subprocess.run(
            [*ABSURDLE, *arguments.split()],
            input=typed.encode() if isinstance(typed, str) else typed,
            capture_output=True,
            cwd=self.folder,
            env=environment(self.folder, **settings),
            timeout=60,
            check=False,
        )
        return done.returncode, done.stdout.decode(), done.stderr.decode()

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
    def start(self, arguments, stream=subprocess.PIPE, **settings):
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), stream)
        command, env = [*ABSURDLE, *arguments.split()], environment(self.folder, **settings)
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
