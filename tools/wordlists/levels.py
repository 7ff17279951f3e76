"""Sort the offensive words into the levels of docs/words.md. A level never changes the answers or the guesses.

By default a word is a slur, crude or delicate as `slurs.txt`, `crude.txt` or `awkward.txt` has it. `levels.txt` lists
the exceptions, under the headings [slurs], [crude], [delicate] and [withdrawn]. An entry stands for its inflections
too, and `*` for any letters. Only [withdrawn] affects an answer, and [delicate] patterns match only words that would
be crude.
"""

import fnmatch
import re
from collections.abc import Callable, Mapping
from collections.abc import Set as AbstractSet

Expand = Callable[[AbstractSet[str], AbstractSet[str]], set[str]]  # entries, and the words that they may stand for


def match_patterns(entries: AbstractSet[str], words: AbstractSet[str]) -> set[str]:
    """Return the entries, with each that has a * replaced by the words that it matches."""
    patterns = {entry for entry in entries if "*" in entry}
    matcher = re.compile("|".join(map(fnmatch.translate, patterns)))
    return set(entries - patterns).union(filter(matcher.match, words) if patterns else ())


def sort_into_levels(
    usual: Mapping[str, set[str]],
    exceptions: Mapping[str, frozenset[str]],
    expand: Expand,
    answers: AbstractSet[str],
    guesses: AbstractSet[str],
) -> dict[str, set[str]]:
    """Return the slurs, the crude words and the delicate ones, which include the withdrawn answers."""

    def listed(heading: str, words: AbstractSet[str] = guesses) -> set[str]:
        return expand(exceptions.get(heading, frozenset()), words) & guesses

    softened = listed("delicate", usual["crude"])
    slurs = usual["slurs"] | listed("slurs")
    crude = ((usual["crude"] - softened) | listed("crude")) - slurs
    withdrawn = expand(exceptions.get("withdrawn", frozenset()), guesses) & (answers | guesses)
    delicate = ((usual["delicate"] & guesses) | softened | withdrawn) - crude - slurs
    return {"slurs": slurs, "crude": crude, "delicate": delicate}
