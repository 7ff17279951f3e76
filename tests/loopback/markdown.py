"""What Discord's client makes of a message's text, where that matters to a bot."""

from __future__ import annotations

import re
import unicodedata
from functools import cache

MOST_NODES = 199

_SPAN = re.compile(
    r"(?P<escape>\\[^\w\s])|(?P<block>```.*?```)|`[^`]+`|<(?:@[!&]?|#|a?:\w+:|/[\w -]+:|t:)-?\d+(?::\w)?>|https?://\S+"
    r"|@(?:everyone|here)|^(?:-#|#{1,3}|>|-) |\[[^]\n]+\]\([^)\n]+\)"
    r"|(?P<mark>\*\*|__|~~|\|\||\*|\b_)(?P<inside>(?:\\.|[^\\])+?)(?P=mark)|(?P<other>[^\x00-\x7f])",
    re.DOTALL | re.MULTILINE,
)


@cache
def is_emoji(character: str) -> bool:
    return (unicodedata.category(character) == "So" and ord(character) >= 0x2300) or character in "©®‼⁉™ℹ⤴⤵〰〽"


def nodes(text: str) -> list[str]:
    """Each part that is not plain text. The client draws only the first 199."""
    found = []
    for span in _SPAN.finditer(text):
        if not span["escape"] and (not span["other"] or is_emoji(span["other"])):
            found.append(span[0])
            if inside := span["inside"]:
                found += nodes(inside)
    return found


def has_emoji_in_a_code_block(text: str) -> bool:
    return "```" in text and any(is_emoji(each) for node in nodes(text) if node.startswith("```") for each in node)
