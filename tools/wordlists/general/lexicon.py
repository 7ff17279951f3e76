"""What a dictionary says about a language's words."""

from collections import defaultdict
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Lexicon:
    """Each headword with its forms, itself among them, and the names. All are in lower case, with their accents."""

    forms: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    names: set[str] = field(default_factory=set)
    further: set[str] = field(default_factory=set)  # spellings that it allows with no headword; guesses, if in use

    def spellings(self) -> set[str]:
        """Return every form of every headword."""
        return {form for forms in self.forms.values() for form in forms}

    def inflections(self) -> set[str]:
        """Return the spellings that are a form of some other headword."""
        return {form for headword, forms in self.forms.items() for form in forms if form != headword}
