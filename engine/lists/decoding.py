"""Text from a file, however it was saved."""

import codecs
import re

_RUN_OF_ACCENTS = re.compile(rb"[\xc0-\xff]{4}")
_EASTERN = re.compile(rb"[a-z][\xfd\xfe\xf0\xb3\xb9\xb1\xb6\xbf][a-z]|[a-z][\xfd\xb3\xb9\xb1]\s")
_PLAIN_RUN = re.compile(rb"[A-Za-z]{4}")


def decode(data: bytes) -> str:
    """From UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, or else from Windows' Western page."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32", "replace")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if order := _unmarked_utf_16(data[:4096]):
        return data.decode(order, "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def is_binary(data: bytes) -> bool:
    """A picture, a PDF, or a spreadsheet or document in its own format."""
    start = decode(data[:4096])
    return start.startswith(("%PDF", "{\\rtf")) or bool(re.search("[\0-\b\x0e-\x19\x1c-\x1f]", start))


def is_in_another_code_page(data: bytes) -> bool:
    """Cyrillic, Greek, Turkish or Polish in one byte a letter, which `decode` would turn into other words."""
    try:
        data.decode()
    except UnicodeDecodeError:
        start = data[: 1 << 16]
        is_another_script = len(_RUN_OF_ACCENTS.findall(start)) > len(_PLAIN_RUN.findall(start))
        return b"\0" not in start and (is_another_script or bool(_EASTERN.search(start)))
    return False


def _unmarked_utf_16(start: bytes) -> str | None:
    """Every second byte is tiny: 0 for Latin and for line ends, 3 for Greek, 4 for Cyrillic."""
    even, odd = (sum(byte < 8 for byte in start[first::2]) for first in (0, 1))
    if b"\0" not in start[:2] and max(even, odd) < 0.4 * len(start):
        return None
    return ("utf-16-le" if odd > even else "utf-16-be") if start else None
