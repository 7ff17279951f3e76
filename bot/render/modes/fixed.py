"""What the fixed opponent says."""

from bot.render.modes.base import Wording
from bot.service.model.match import MatchView
from bot.service.model.settings import Look
from engine.languages import ENGLISH
from engine.rules import FIXED_GUESSES
from engine.text import Text, sentences, tr, tr_n


class FixedWording(Wording, mode="fixed"):
    guess_limit = FIXED_GUESSES

    @property
    def _shows_seed(self) -> bool:
        """The seed gives the word away, so it waits for the end. A typed seed always picks from the standard lists."""
        return bool(self.match.outcome) and not self.match.has_uploaded_words

    def opponent_tags(self) -> list[Text | None]:
        return [tr("fixed opponent"), tr("seed {seed}", seed=str(self.match.seed)) if self._shows_seed else None]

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
        options = f"length:{match.length} opponent:fixed seed:{match.seed}" + (" hard:True" if match.hard else "")
        if {match.language, view.settings.language} != {ENGLISH}:
            options += f" language:{match.lexicon.language.name}"
        return (
            tr("Play this word elsewhere: {command}", command=f"`/absurdle start {options}`")
            if self._shows_seed
            else None
        )
