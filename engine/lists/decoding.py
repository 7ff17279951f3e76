"""Turn a file's bytes into text."""

import re

from charset_normalizer import from_bytes

_WESTERN = "cp1252"
_CONTROL = re.compile("[\0-\b\x0e-\x19\x1c-\x1f]")


def decode(data: bytes) -> tuple[str, bool]:
    """Return the text, and whether it was Unicode. Any other file is read as Windows' Western code page."""
    # Given every encoding at once, charset_normalizer takes some valid UTF-8 lists for UTF-16 or for the Western page.
    encodings, sample = ["utf_8", "utf_16", "utf_32"], data
    if re.search(b"[\0-\7]", data):
        encodings, sample = [*encodings, "utf_16_le", "utf_16_be", _WESTERN], data[: len(data) // 2 * 2]
    # A word list is not prose, so no reading is rejected for looking chaotic.
    best = from_bytes(sample, cp_isolation=encodings, threshold=100, preemptive_behaviour=False).best()
    encoding = best.encoding if best else _WESTERN
    return data.decode(encoding, "replace").removeprefix("\ufeff"), encoding != _WESTERN


def is_binary(data: bytes) -> bool:
    """Return whether the file is a picture, a PDF, or a spreadsheet or document in its own format."""
    return data.startswith((b"%PDF", b"{\\rtf", b"PK\3\4")) or bool(_CONTROL.search(decode(data)[0][:4096]))
