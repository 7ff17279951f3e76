"""Corner the classic opponent into a given word."""

import random
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING

from bot.service.matches.match import Match
from bot.service.modes.base import Mode, Options, Setup, ShowMarks
from engine import Outcome, Rules
from engine.refusals import BadOptions
from engine.rules import length_of
from engine.spelling import counted, listed

if TYPE_CHECKING:
    from engine.solver.hints import Hint

_TARGETS_TRIED = 5


class Challenge(Mode):
    name = record_name = "challenge"
    pars = (6, 5, 4, 4, 4, 4, 3, 3)
    offers_random = False

    async def open(self, setup: Setup) -> Match:
        options, length = setup.options, setup.length
        if options.target is not None and options.length is None:
            length = length_of(options.target) or length
        rules = Rules(length=length, opponent=options.opponent or self.opponent, hard=setup.hard, seed=options.seed)
        drawn = random.SystemRandom().choices(setup.lists.current(length).answers, k=_TARGETS_TRIED)
        targets = drawn if options.target is None else [options.target]
        matches = [setup.match(self, replace(rules, target=target)) for target in targets]
        if not rules.hard:
            return matches[0]
        if match := await setup.solver.run(setup.request.scope, lambda: next(filter(_winnable, matches), None)):
            return match
        raise BadOptions(
            f"I can find no way to force {_target(matches[0])} in hard mode. Try another target, or normal mode."
        )

    def again(self, match: Match, today: date) -> Options:
        return replace(super().again(match, today), target=None if match.won else match.target)

    def way_back(self, match: Match) -> str | None:
        if not _is_lost(match):
            return None
        return "That challenge is lost. `/absurdle undo` takes the guess back, and `/absurdle start` opens a new game."

    def tags(self, match: Match) -> list[str]:
        return [f"challenge {_target(match)}", *super().tags(match)]

    def json_fields(self, match: Match) -> dict[str, object]:
        if not _is_lost(match):
            return {"target": match.target} | super().json_fields(match)
        miss = match.game.miss()
        return {"target": match.target, "target_marks": miss.marks, "target_bucket": len(miss)}

    def invitation(self, match: Match) -> str:
        return f"Corner me into {_target(match)}. If it stops fitting, you lose."

    def advice(self, match: Match, hint: "Hint") -> str | None:
        target = _target(match)
        if hint.guess is None:
            return f"I can find no way to force {target} from here. Undo may help."
        if match.hint_step == 1:
            letters = listed(list(hint.letters.upper()), 4)
            rare = ", with a rare word or two" * hint.needs_a_rare_word
            way = f"{target} can be forced in {counted(hint.line_length or 0, 'more guess')}{rare}."
            return way + (f" Try a word with {letters}." if letters and hint.remaining > 1 else "")
        if hint.remaining > 1 and hint.worst_case == 1:
            return f"Try {hint.guess.upper()}. It leaves only {target}."
        if hint.remaining > 1:
            return f"Try {hint.guess.upper()}. It keeps {target} among {counted(hint.worst_case or 0, 'word')}."
        return None

    def verdict(self, match: Match, show_marks: ShowMarks) -> str:
        if not _is_lost(match):
            return super().verdict(match, show_marks)
        turn, miss = match.turns[-1], match.game.miss()
        needed = f"{_target(match)} needed the reply {show_marks(turn.guess, miss.marks)}"
        if len(miss) == turn.remaining:
            return f"{needed}. Mine kept just as many words, and in a tie I give away the least."
        return f"{needed}, which keeps {counted(len(miss), 'word')}. Mine kept {turn.remaining:,}."

    def final_word(self, match: Match) -> str | None:
        return None if _is_lost(match) else super().final_word(match)


def _target(match: Match) -> str:
    return str(match.target).upper()


def _is_lost(match: Match) -> bool:
    return match.outcome is Outcome.LOST


def _winnable(match: Match) -> bool:
    from engine.solver.lines import find_line

    return find_line(match.game.position(), match.target) is not None
