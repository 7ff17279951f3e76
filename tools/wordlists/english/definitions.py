"""Choose one short definition for a word."""

import re
from collections.abc import Mapping, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import dataclass

from tools.wordlists.english.inflections import infinitive, parts_of_speech
from tools.wordlists.english.wordnet import Sense

LONGEST_GLOSS = 160
_SHORTEST_CUT = 25
_PRODUCT = re.compile(r"(\S+ ){0,4}(fur|flesh|meat|wood) (of|from) ")
_UNSUITABLE = re.compile(r"street names?|mentally irregular|(?<!either )\bsex\b")
# From the cleanest break to the roughest.
_CLAUSE_BREAKS = (
    r"; |: | \(| ?-- ?",
    r",? (?:especially|usually|typically|often|but|which|such as) ",
    r", ",
    r" (?:and|or|that|with|by|when|until) ",
)


Definition = tuple[str, str]  # a part of speech and a gloss


@dataclass(frozen=True)
class Dictionary:
    """WordNet's senses, the words that no gloss may hold, the choices in senses.txt, and glosses.tsv."""

    senses: Mapping[str, Sequence[Sense]]
    crude: AbstractSet[str]
    choices: Mapping[str, str]
    glosses: Mapping[str, Definition]

    def define_all(self, answers: AbstractSet[str]) -> dict[str, Definition]:
        """Return the definition of each answer that has one."""
        if strays := sorted(self.glosses.keys() - answers):
            message = f"glosses.tsv: not answers: {', '.join(strays)}"
            raise ValueError(message)
        return {word: definition for word in answers if (definition := self.define(word))}

    def define(self, word: str) -> Definition | None:
        """Return the written gloss, the labelled sense, or the commonest that is neither a name nor offensive."""
        if word in self.glosses:
            return self.glosses[word]
        if word in self.choices:
            return self._labelled(word)
        verb = infinitive(word)
        if verb and (of_verb := self._commonest(verb, only="verb")):
            return "verb", _shorten(f"(a form of {verb}) {of_verb.gloss}")
        commonest = self._commonest(word)
        return (commonest.part, _shorten(commonest.gloss)) if commonest else None

    def _labelled(self, word: str) -> Definition | None:
        clue = self.choices[word]
        if not clue:
            return None
        for sense in self.senses.get(word, ()):
            if self._is_fit(sense) and clue in _words(sense.gloss):
                return sense.part, _shorten(sense.gloss)
        message = f"senses.txt: no sense of {word!r} has {clue!r} in its gloss"
        raise ValueError(message)

    def _commonest(self, word: str, only: str | None = None) -> Sense | None:
        fit = [sense for sense in self.senses.get(word, ()) if only in {None, sense.part} and self._is_fit(sense)]
        usual = parts_of_speech(word)

        # Many words were never tagged. The tie-breaks keep out rare uses and "the fur of an otter".
        def rank(sense: Sense) -> tuple[int, bool, bool]:
            return sense.tags, sense.part in usual, not _PRODUCT.match(sense.gloss)

        return max(fit, key=rank, default=None)

    def _is_fit(self, sense: Sense) -> bool:
        if sense.proper or sense.offensive or _UNSUITABLE.search(_shorten(sense.gloss)):
            return False
        return self.crude.isdisjoint(_words(sense.gloss))


def _words(gloss: str) -> list[str]:
    return re.findall(r"[a-z]+", _shorten(gloss).lower())


def _shorten(gloss: str) -> str:
    """Drop a gloss's example sentences, and cut a long gloss at the end of a clause."""
    text = re.split(r"""(?:[;:,]|(?<=\)))\s*(?:e\.g\.,? )?"|\s"[^"]*"(?=;|$)""", gloss)[0]
    text = " ".join(text.replace("`", "'").split()).rstrip(";:, ").removeprefix("informal terms; ")
    if len(text) <= LONGEST_GLOSS:
        return text
    for pattern in _CLAUSE_BREAKS:
        heads = [text[: found.start()] for found in re.finditer(pattern, text)]
        whole = [h for h in heads if _SHORTEST_CUT <= len(h) <= LONGEST_GLOSS and h.count("(") == h.count(")")]
        if whole:
            return whole[-1].rstrip(";:, ")
    return text[: LONGEST_GLOSS - 3].rpartition(" ")[0] + "..."
