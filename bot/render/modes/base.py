"""The plain game's wording. A mode's wording overrides only what differs."""

from typing import TYPE_CHECKING

from bot.render import remarks
from bot.render.par import against_par
from bot.service.model.match import Match, MatchView
from bot.service.model.settings import Look, Pace
from engine import Lexicon, Outcome
from engine.languages import Language
from engine.text import Text, as_is, listed, tr, tr_n

if TYPE_CHECKING:
    from engine.solver.hints import Hint

HARD_MODE = tr("hard mode")
# Translators: a tag on a game that had a hint or an undo.
ASSISTED = tr("assisted")
_SAMPLE = 8
_WORDINGS: dict[str, type["Wording"]] = {}


class Wording:
    """What is said about one match. A subclass names its mode: `class FixedWording(Wording, mode="fixed")`."""

    guess_limit: int | str = "∞"  # in the grid to share

    def __init__(self, match: Match) -> None:
        self.match = match

    def __init_subclass__(cls, mode: str) -> None:
        _WORDINGS[mode] = cls

    def announcement(self) -> tuple[Text, Text]:
        """Return the message that a match's thread hangs from, and the thread's name."""
        return tr("{player} started a game of Absurdle.", player=f"<@{self.match.starter}>"), as_is("Absurdle")

    def tags(self) -> list[Text | None]:
        """List what sets the match apart from the plain game, for its title."""
        match = self.match
        return [
            self.par_tag() if match.given else None,
            tr("slow pace") if match.pace == Pace.SLOW else None,
            letters(match.length) if match.length != 5 else None,
            *words_tags(match.lexicon),
            *self.opponent_tags(),
            HARD_MODE if match.hard else None,
            ASSISTED if match.assisted else None,
        ]

    def opponent_tags(self) -> list[Text | None]:
        return []

    def par_tag(self) -> Text:
        return tr("par {par}", par=self.par) if self.match.par_proved else tr("par {par} (best known)", par=self.par)

    def share_tags(self) -> list[Text | None]:
        return [*self.tags(), self.score() if self.match.won and self.match.given else None]

    def score(self) -> Text:
        return against_par(len(self.match.turns) - self.par)

    @property
    def par(self) -> int:
        return self.match.mode.par(self.match)

    def invitation(self) -> Text:
        if not self.match.given:
            return tr("I have no word in mind. Corner me.")
        return tr_n(
            "I opened for you. Par is {par}, counting my guess.",
            "I opened for you. Par is {par}, counting my guesses.",
            self.match.given,
            par=self.par,
        )

    def remark(self) -> Text:
        """Return the opponent's comment on the newest turn of an open match."""
        return remarks.remark(self.match) if self.match.has_guesses else self.invitation()

    def advice(self, hint: "Hint") -> Text | None:
        """Return a hint in the mode's words, or None for the usual wording."""
        return None

    def deadline(self, view: MatchView) -> Text | None:
        return None

    def heading(self) -> Text:
        return (
            tr("Solved!") if self.match.won else tr("Lost.") if self.match.outcome is Outcome.LOST else tr("Given up.")
        )

    def verdict(self, look: Look) -> Text:
        """Say how a finished match ended."""
        match = self.match
        if (word := match.game.word) and match.won:
            return tr_n("{word}, in {n} guess.", "{word}, in {n} guesses.", len(match.turns), word=match.spelled(word))
        if word:
            return tr("Only {word} was left.", word=match.spelled(word))
        words = match.game.candidates
        shown = [match.spelled(each) for each in words if match.lexicon.may_volunteer(each)]
        shown = shown or list(map(match.lexicon.volunteered, words))
        return tr_n(
            "I never had to choose. {n} word still fits: {words}.",
            "I never had to choose. {n} words still fit: {words}.",
            len(words),
            words=listed(shown[:: max(1, len(shown) // _SAMPLE)], _SAMPLE, len(words)),
        )

    def postscript(self, view: MatchView) -> Text | None:
        """Return the last lines of a finished board in Discord."""
        return None


def wording_of(match: Match) -> Wording:
    return _WORDINGS.get(match.mode_name, Wording)(match)


def letters(length: int) -> Text:
    return tr_n("{n} letter", "{n} letters", length)


def language_tag(language: Language) -> Text:
    """Name a language, unless the reader is reading in it."""
    return Text(lambda to: "" if to.language == language.code else language.name)


def words_tags(lexicon: Lexicon) -> list[Text | None]:
    return [language_tag(lexicon.language), tr("server's words") if lexicon.base is not None else None]
