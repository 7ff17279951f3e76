"""Cope with standard streams that are closed, full or in the wrong encoding."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_STREAM_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)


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
