"""The opponent that looks ahead."""

from bot.service.model.match import Match
from bot.service.modes.base import Mode
from engine import Opponent
from engine.text import Text, sentences, tr, tr_n


class Perfect(Mode):
    name = record_name = "perfect"
    pars = (6, 5, 5, 4, 3, 3, 3, 3)
    opponent = Opponent.PERFECT
    searches_for_replies = True

    def opponent_tags(self, match: Match) -> list[Text]:
        return [tr("perfect opponent")]

    def invitation(self, match: Match) -> Text:
        return tr("I have no word in mind, and I look ahead.")

    def remark(self, match: Match) -> Text:
        if not match.has_guesses:
            return self.invitation(match)
        turn = match.turns[-1]
        doubt = None if turn.proved else tr("This reply is not proved to be my best.")
        if not turn.passed_over:
            return sentences(super().remark(match), doubt)
        passed = tr_n(
            "I passed over a reply that kept {n} word.", "I passed over a reply that kept {n} words.", turn.passed_over
        )
        if turn.proved:
            return sentences(passed, tr_n("This {n} is harder.", "These {n} are harder.", turn.remaining))
        return sentences(passed, tr_n("This {n} looks harder.", "These {n} look harder.", turn.remaining), doubt)
