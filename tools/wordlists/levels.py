"""Sort the offensive words into the levels of docs/words.md. A level never changes the answers or the guesses.

By default a word is a slur, crude or delicate as `slurs.txt`, `crude.txt` or `awkward.txt` has it. `levels.txt` lists
the exceptions, under the headings [slurs], [crude], [delicate] and [withdrawn]. An entry stands for its inflections
too, and `*` for any letters. Only [withdrawn] affects an answer, and [delicate] patterns match only words that would
be crude.
"""

import re
from collections.abc import Callable, Mapping
from collections.abc import Set as AbstractSet
from pathlib import Path

Expand = Callable[[AbstractSet[str], AbstractSet[str]], set[str]]  # entries, and the words that they may stand for


def read_exceptions(folder: Path) -> dict[str, frozenset[str]]:
    """Return the entries under each heading of the folder's `levels.txt`, if it has one."""
    file = folder / "levels.txt"
    text = re.sub(r"#.*", "", file.read_text(encoding="utf-8")) if file.exists() else ""
    return {heading: frozenset(entries.split()) for heading, entries in re.findall(r"\[(\w+)\]([^[]*)", text)}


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
