"""The opponent that looks ahead."""

from bot.service.matches.match import Match
from bot.service.modes.base import Mode
from engine import Opponent


class Perfect(Mode):
    name = record_name = "perfect"
    pars = (6, 5, 5, 4, 3, 3, 3, 3)
    opponent = Opponent.PERFECT
    searches_for_replies = True

    def opponent_tags(self, match: Match) -> list[str]:
        return ["perfect opponent"]

    def invitation(self, match: Match) -> str:
        return "I have no word in mind, and I look ahead."

    def remark(self, match: Match) -> str:
        if not match.has_guesses:
            return self.invitation(match)
        turn = match.turns[-1]
        if turn.passed_over:
            harder = "are harder" if turn.proved else "look harder"
            line = f"I passed over a reply that kept {turn.passed_over:,} words. These {turn.remaining:,} {harder}."
        else:
            line = super().remark(match)
        return line + " This reply is not proved to be my best." * (not turn.proved)
