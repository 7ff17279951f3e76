"""What the perfect opponent says."""

from bot.render.modes.base import Wording
from engine.text import Text, sentences, tr, tr_n


class PerfectWording(Wording, mode="perfect"):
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
