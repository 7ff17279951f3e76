"""What is said about a match, which depends on its mode and on its opponent."""

from functools import cache

from bot.core.match import Match, MatchView, PlayedTurn
from bot.core.settings import Look, Pace, Style
from bot.features.play import remarks
from bot.views.markup import mention
from bot.views.message import lines
from bot.views.phrases import HARD_MODE, against_par, letters, words_tags
from bot.views.tiles import spoken, squares
from engine import Outcome
from engine.languages import ENGLISH
from engine.rules import FIXED_GUESSES
from engine.text import Text, as_is, joined, listed, sentences, tr, tr_n

# Translators: a tag on a game that had a hint or an undo.
ASSISTED = tr("assisted")
_SAMPLE = 8
_WORDINGS: dict[str, type["Wording"]] = {}


class Wording:
    """The plain game's wording. A subclass names a mode or a variety, and overrides only what differs."""

    guess_limit: int | str = "∞"  # in the grid to share
    unscored = tr("Not ranked.")  # if its mode does not score it
    has_rare_words_in_par = False  # whether the par of an opening was worked out with every valid word

    def __init__(self, match: Match) -> None:
        self.match = match

    def __init_subclass__(cls, mode: str = "") -> None:
        if mode:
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
            letters(match.rules.length) if match.rules.length != 5 else None,
            *words_tags(match.lexicon),
            *self.opponent_tags(),
            HARD_MODE if match.rules.hard else None,
            ASSISTED if match.assisted else None,
        ]

    def opponent_tags(self) -> list[Text | None]:
        return []

    def par_tag(self) -> Text:
        return (
            tr("par {par}", par=self.match.par)
            if self.match.par_proved
            else tr("par {par} (best known)", par=self.match.par)
        )

    def share_tags(self) -> list[Text | None]:
        return [*self.tags(), self.score() if self.match.won and self.match.given else None]

    def score(self) -> Text:
        return against_par(len(self.match.turns) - self.match.par)

    def invitation(self) -> Text:
        if not self.match.given:
            return tr("I have no word in mind. Corner me.")
        return tr_n(
            "I opened for you. Par is {par}, counting my guess.",
            "I opened for you. Par is {par}, counting my guesses.",
            self.match.given,
            par=self.match.par,
        )

    def remark(self) -> Text:
        """Return the opponent's comment on the newest turn of an open match."""
        return remarks.remark(self.match) if self.match.has_guesses else self.invitation()

    def status(self) -> Text | None:
        """Say what an open match is waiting for, if that is not a guess."""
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
        some = listed(shown[:: max(1, len(shown) // _SAMPLE)], _SAMPLE, len(words))
        left = tr_n("{n} word still fits: {words}.", "{n} words still fit: {words}.", len(words), words=some)
        return sentences(None if match.mode.starter_is_opponent else tr("I never had to choose."), left)

    def postscript(self, view: MatchView) -> Text | None:
        """Return the last lines of a finished board in Discord."""
        return None


class PerfectWording(Wording, mode="perfect"):
    has_rare_words_in_par = True

    def opponent_tags(self) -> list[Text | None]:
        return [tr("perfect opponent")]

    def invitation(self) -> Text:
        return super().invitation() if self.match.given else tr("I have no word in mind, and I look ahead.")

    def remark(self) -> Text:
        if not self.match.has_guesses:
            return self.invitation()
        turn = self.match.turns[-1]
        doubt = None if turn.proved else tr("This reply is not proved to be my best.")
        if not turn.passed_over:
            return sentences(super().remark(), doubt)
        passed = tr_n(
            "I passed over a reply that kept {n} word.", "I passed over a reply that kept {n} words.", turn.passed_over
        )
        if turn.proved:
            return sentences(passed, tr_n("This {n} is harder.", "These {n} are harder.", turn.remaining))
        return sentences(passed, tr_n("This {n} looks harder.", "These {n} look harder.", turn.remaining), doubt)


class FixedWording(Wording, mode="fixed"):
    guess_limit = FIXED_GUESSES

    @property
    def _shows_seed(self) -> bool:
        """The seed gives the word away, so it waits for the end. A typed seed always picks from the standard lists."""
        return bool(self.match.outcome) and not self.match.has_uploaded_words

    def opponent_tags(self) -> list[Text | None]:
        return [tr("fixed opponent"), tr("seed {seed}", seed=str(self.match.rules.seed)) if self._shows_seed else None]

    def invitation(self) -> Text:
        return tr("I have picked a word. You have {most} guesses.", most=FIXED_GUESSES)

    def remark(self) -> Text:
        to_go = tr_n("You have {n} guess to go.", "You have {n} guesses to go.", FIXED_GUESSES - len(self.match.turns))
        if not self.match.has_guesses:
            return self.invitation()
        return sentences(tr("That ruled out nothing.") if len(set(self.match.counts[-2:])) == 1 else None, to_go)

    def verdict(self, look: Look) -> Text:
        if self.match.won:
            return super().verdict(look)
        return tr("The word was {word}.", word=self.match.spelled(str(self.match.game.word)))

    def postscript(self, view: MatchView) -> Text | None:
        match = self.match
        options = f"length:{match.rules.length} opponent:fixed seed:{match.rules.seed}" + (
            " hard:True" if match.rules.hard else ""
        )
        if {match.language, view.settings.language} != {ENGLISH}:
            options += f" language:{match.lexicon.language.name}"
        return (
            tr("Play this word elsewhere: {command}", command=f"`/absurdle start {options}`")
            if self._shows_seed
            else None
        )


class ChallengeWording(Wording, mode="challenge"):
    @property
    def _target(self) -> str:
        return self.match.upper(str(self.match.rules.target))

    def tags(self) -> list[Text | None]:
        return [tr("challenge {target}", target=self._target), *super().tags()]

    def invitation(self) -> Text:
        return tr("Corner me into {target}. If it stops fitting, you lose.", target=self._target)

    def verdict(self, look: Look) -> Text:
        match, target = self.match, self._target
        if not match.can_be_reopened:
            return super().verdict(look)
        turn, miss = match.turns[-1], match.game.miss()
        in_words = as_is("({})", spoken(match.upper(turn.guess), miss.marks))
        marks = in_words if look.style is Style.WORDS else squares(miss.marks, look.palette)
        if len(miss) == turn.remaining:
            return tr(
                "{target} needed the reply {marks}. Mine kept just as many words, and in a tie I give away the least.",
                target=target,
                marks=marks,
            )
        return tr_n(
            "{target} needed the reply {marks}, which keeps {n} word. Mine kept {kept}.",
            "{target} needed the reply {marks}, which keeps {n} words. Mine kept {kept}.",
            len(miss),
            target=target,
            marks=marks,
            kept=turn.remaining,
        )


def wording_of(match: Match) -> Wording:
    return _combined(match.mode.name, match.variety)(match)


@cache
def _combined(mode: str, variety: str) -> type[Wording]:
    """A mode can be played against any opponent, so its wording is laid over the opponent's."""
    return type("Wording", (*dict.fromkeys(filter(None, map(_WORDINGS.get, (mode, variety)))), Wording), {})


def last_word(match: Match) -> str | None:
    """Return the word that a match ended on, if it came down to one."""
    return None if match.can_be_reopened else match.game.word


def meaning(match: Match) -> str | None:
    """Define the word that a match ended on, in that word's language."""
    if not (last := last_word(match)) or not (entry := match.lexicon.definition(last)):
        return None
    part, gloss = entry
    return f"{last} ({part}): {gloss}" if part else f"{match.spelled(last)} – {gloss}"


def share(match: Match, look: Look, rows: int) -> Text:
    """Return the grid without its letters."""
    folded = len(match.turns) - rows
    return lines(
        f"Absurdle {len(match.turns) if match.won else 'X'}/{wording_of(match).guess_limit}",
        joined(" · ", wording_of(match).share_tags()),
        tr_n("… {n} row before", "… {n} rows before", folded) if folded > 0 else None,
        *(squares(turn.marks, look.palette) for turn in match.turns[-rows:]),
    )


def named(turn: PlayedTurn) -> Text | str:
    """Name who played a turn: the first to enter its word, with how many others did."""
    others = (turn.sharers or 1) - 1
    return as_is("{} +{}", mention(turn.player), others) if others else mention(turn.player)
