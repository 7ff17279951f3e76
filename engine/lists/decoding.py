"""Tell how a file's bytes become text."""

import chardet

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


def encoding_of(data: bytes, code_page: str = "cp1252") -> str | None:
    """Return a form of Unicode or the `code_page`, or None for what is not text."""
    return chardet.detect(data, include_encodings=[*_UNICODE, code_page], max_bytes=len(data) + 1)["encoding"]
