"""Which mentions in a message would notify someone."""

from __future__ import annotations

import re
from dataclasses import dataclass

from .protocol import TEXT_DISPLAY, Json, walk

_MENTION = re.compile(r"<@!?(?P<users>\d+)>|<@&(?P<roles>\d+)>|@(?P<everyone>everyone|here)")


@dataclass(frozen=True)
class Ping:
    mention: str  # as written: "<@2>", "@everyone"
    channel: int
    text: str
    edit: bool


def live_mentions(data: Json, *, interaction: bool) -> list[tuple[str, str]]:
    """(mention, text) for each that a send or an edit leaves on. To be safe, one inside backticks counts too."""
    allowed = data.get("allowed_mentions")
    if allowed is None:
        allowed = {"parse": ["users"] if interaction else ["users", "roles", "everyone"]}
    if not any(allowed.get(key) for key in ("parse", "users", "roles")):
        return []
    displays = [c["content"] for c in walk(data.get("components") or []) if c["type"] == TEXT_DISPLAY]
    return [
        (found[0], text)
        for text in [data.get("content") or "", *displays]
        for found in _MENTION.finditer(text)
        if found.lastgroup in allowed.get("parse", [])
        or found[found.lastgroup] in map(str, allowed.get(found.lastgroup, []))
    ]
