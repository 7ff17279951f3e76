"""Spell out the words of a Hunspell dictionary, which lists stems and the affixes that each takes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tools.wordlists.languages.alphabet import LENGTHS
from tools.wordlists.languages.lexicon import Lexicon

# A form can be shorter than its stem: ADIANTAR gives ADIANTE.
_LONGEST_STEM = LENGTHS[-1] + 3


@dataclass(frozen=True)
class _Affix:
    strip: str
    add: str
    condition: re.Pattern[str]


class _Rules:
    """The part of an .aff file that makes single words: no hyphens, no elisions and one suffix at a time."""

    def __init__(self, file: Path) -> None:
        self.settings: dict[str, str] = {}
        self.prefixes: defaultdict[str, list[_Affix]] = defaultdict(list)
        self.suffixes: defaultdict[str, list[_Affix]] = defaultdict(list)
        for line in file.read_text(encoding="utf-8-sig").splitlines():
            match line.split():
                case [("PFX" | "SFX") as kind, flag, strip, add, condition, *_]:
                    self._add(kind, flag, strip.replace("0", ""), add.partition("/")[0].replace("0", ""), condition)
                case [name, value]:
                    self.settings[name] = value

    def _add(self, kind: str, flag: str, strip: str, add: str, condition: str) -> None:
        if add and not add.isalpha():
            return
        if kind == "SFX":
            self.suffixes[flag].append(_Affix(strip, add, re.compile(f"{condition}$")))
        # French uses its prefixes only to put multiples before units of measure, as in "zettalux".
        elif add and self.settings["FLAG"] != "long":
            self.prefixes[flag].append(_Affix(strip, add, re.compile(condition)))

    def flags(self, text: str) -> list[str]:
        return re.findall(".." if self.settings["FLAG"] == "long" else ".", text)

    def prefixed(self, stem: str, flags: list[str]) -> Iterator[str]:
        for flag in flags:
            for affix in self.prefixes[flag]:
                if stem.startswith(affix.strip) and affix.condition.match(stem):
                    yield affix.add + stem.removeprefix(affix.strip)

    def suffixed(self, stem: str, flags: list[str]) -> Iterator[str]:
        for flag in flags:
            for affix in self.suffixes[flag]:
                if stem.endswith(affix.strip) and affix.condition.search(stem):
                    yield stem.removesuffix(affix.strip) + affix.add


def read_hunspell(folder: Path) -> Lexicon:
    """Read index.aff and index.dic. A stem with a prefix counts as a headword of its own."""
    rules = _Rules(folder / "index.aff")
    lexicon = Lexicon()
    _count, *lines = (folder / "index.dic").read_text(encoding="utf-8").splitlines()
    for line in lines:
        stem, _, text = line.strip().partition("/")
        flags = rules.flags(text)
        if not stem.isalpha() or len(stem) > _LONGEST_STEM or rules.settings.get("FORBIDDENWORD") in flags:
            continue
        if not stem.islower():
            lexicon.names.add(stem.lower())
            continue
        for headword in (stem, *rules.prefixed(stem, flags)):
            forms = {headword, *rules.suffixed(headword, flags)}
            lexicon.forms[headword] |= {form for form in forms if len(form) <= LENGTHS[-1] + 1 and form.islower()}
    return lexicon
