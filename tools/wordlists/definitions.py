"""Choose one short definition for a word."""

import re
from collections.abc import Iterable
from collections.abc import Set as AbstractSet
from dataclasses import dataclass

from tools.wordlists.wordnet import Sense

LONGEST_GLOSS = 160
_SHORTEST_CUT = 25
# From the cleanest break to the roughest.
_CLAUSE_BREAKS = (r"; |: | \(| ?-- ?", r",? (?:especially|usually|typically|often|but|which|such as) ", r", ", r" (?:and|or|that|with|by) ")


@dataclass(frozen=True)
class Definition:
    """A part of speech and a gloss."""

    part: str
    gloss: str


def define(word: str, senses: Iterable[Sense], crude: AbstractSet[str], chosen: AbstractSet[str]) -> Definition | None:
    """Return the commonest sense that is neither a name nor offensive, unless a label in `chosen` picks one."""
    if f"{word}.none" in chosen:
        return None
    fit = []
    for sense in senses:
        definition = Definition(sense.part, shorten(sense.gloss))
        if f"{word}.{sense.part}.{sense.number}" in chosen:
            return definition
        if not sense.proper and not sense.offensive and crude.isdisjoint(re.findall(r"[a-z]+", definition.gloss.lower())):
            fit.append((sense.tags, definition))
    # A tie goes to the first in WordNet's order.
    return max(fit, key=lambda pair: pair[0])[1] if fit else None


def shorten(gloss: str) -> str:
    """Drop a gloss's example sentences, and cut a long gloss at the end of a clause."""
    text = re.split(r"""(?:[;:,]|(?<=\)))\s*(?:e\.g\.,? )?"|\s"[^"]*"(?=;|$)""", gloss)[0]
    text = " ".join(text.replace("`", "'").split()).rstrip(";:, ")
    if len(text) <= LONGEST_GLOSS:
        return text
    for pattern in _CLAUSE_BREAKS:
        heads = [text[: found.start()] for found in re.finditer(pattern, text)]
        whole = [h for h in heads if _SHORTEST_CUT <= len(h) <= LONGEST_GLOSS and h.count("(") == h.count(")")]
        if whole:
            return whole[-1].rstrip(";:, ")
    return text[: LONGEST_GLOSS - 3].rpartition(" ")[0] + "..."
