"""What is said in a challenge."""

from typing import TYPE_CHECKING

from bot.render.modes.base import Wording
from bot.render.tiles import spoken, squares
from bot.service.model.settings import Look, Style
from engine.text import Text, as_is, listed, sentences, tr, tr_n

if TYPE_CHECKING:
    from engine.solver.hints import Hint


class ChallengeWording(Wording, mode="challenge"):
    @property
    def _target(self) -> str:
        return self.match.upper(str(self.match.target))

    def tags(self) -> list[Text | None]:
        return [tr("challenge {target}", target=self._target), *super().tags()]

    def invitation(self) -> Text:
        return tr("Corner me into {target}. If it stops fitting, you lose.", target=self._target)

    def advice(self, hint: "Hint") -> Text | None:
        match, target = self.match, self._target
        if hint.guess is None:
            return tr("I can find no way to force {target} from here. Undo may help.", target=target)
        if match.hint_step == 1:
            letters = tr("Try a word with {letters}.", letters=listed(match.upper(hint.letters), 4))
            return sentences(_way_to(target, hint), letters if hint.letters and hint.remaining > 1 else None)
        if hint.remaining == 1:
            return None
        if hint.worst_case == 1:
            return tr("Try {word}. It leaves only {target}.", word=match.lexicon.volunteered(hint.guess), target=target)
        return tr_n(
            "Try {word}. It keeps {target} among {n} word.",
            "Try {word}. It keeps {target} among {n} words.",
            hint.worst_case or 0,
            word=match.lexicon.volunteered(hint.guess),
            target=target,
        )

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


def _way_to(target: str, hint: "Hint") -> Text:
    guesses = hint.line_length or 0
    if hint.needs_a_rare_word:
        return tr_n(
            "{target} can be forced in {n} more guess, with a rare word or two.",
            "{target} can be forced in {n} more guesses, with a rare word or two.",
            guesses,
            target=target,
        )
    return tr_n(
        "{target} can be forced in {n} more guess.",
        "{target} can be forced in {n} more guesses.",
        guesses,
        target=target,
    )
