"""The code of each refusal in this process, taken from the dispatcher's debug log."""

import logging
import re
from contextlib import contextmanager

_LINE = re.compile(r"Refused \((\w+)\): interaction=(\d+)")
_codes = {}


class _Recorder(logging.Handler):
    def emit(self, record):
        if found := _LINE.match(record.getMessage()):
            _codes[int(found[2])] = found[1]


def take_code(interaction):
    """Return the code that the interaction was refused with, or None if it was not refused."""
    return _codes.pop(interaction, None)


@contextmanager
def recording_refusals():
    """Lower the log level only for the block, since other tests check that nothing is logged."""
    log, recorder = logging.getLogger("bot.chat"), _Recorder()
    level = log.level
    log.addHandler(recorder)
    log.setLevel(logging.DEBUG)
    try:
        yield
    finally:
        log.setLevel(level)
        log.removeHandler(recorder)
