"""Corner the classic opponent into a given word."""

import random
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING

from bot.service.model.match import Match
from bot.service.modes.base import Mode, Options, Setup, ShowMarks
from engine import Outcome, Rules
from engine.refusals import BadOptions
from engine.rules import length_of
from engine.solver.budget import allowing
from engine.text import Text, listed, sentences, tr, tr_n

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
            length = length_of(options.target, setup.library.lists.alphabet(setup.language)) or length
        rules = Rules(length=length, opponent=options.opponent or self.opponent, hard=setup.hard, seed=options.seed)
        lexicon = await setup.lexicon(length)
        drawn = random.SystemRandom().choices(lexicon.answers, k=_TARGETS_TRIED)
        targets = drawn if options.target is None else [options.target]
        matches = [setup.match(self, replace(rules, target=target), lexicon) for target in targets]
        if not rules.hard:
            return matches[0]
        if match := await setup.solver.run(setup.order(), lambda: _first_winnable(matches)):
            return match
        raise BadOptions(
            tr(
                "I can find no way to force {target} in hard mode. Try another target, or normal mode.",
                target=_target(matches[0]),
            )
        )

    def again(self, match: Match, today: date) -> Options:
        return replace(super().again(match, today), target=None if match.won else match.target)

    def way_back(self, match: Match) -> Text | None:
        if not _is_lost(match):
            return None
        return tr(
            "That challenge is lost. `/absurdle undo` takes the guess back, and `/absurdle start` opens a new game."
        )

    def tags(self, match: Match) -> list[Text]:
        return [tr("challenge {target}", target=_target(match)), *super().tags(match)]

    def json_fields(self, match: Match) -> dict[str, object]:
        if not _is_lost(match):
            return {"target": match.target} | super().json_fields(match)
        miss = match.game.miss()
        return {"target": match.target, "target_marks": miss.marks, "target_bucket": len(miss)}

    def invitation(self, match: Match) -> Text:
        return tr("Corner me into {target}. If it stops fitting, you lose.", target=_target(match))

    def advice(self, match: Match, hint: "Hint") -> Text | None:
        target = _target(match)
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

    def verdict(self, match: Match, show_marks: ShowMarks) -> Text:
        if not _is_lost(match):
            return super().verdict(match, show_marks)
        turn, miss = match.turns[-1], match.game.miss()
        target, marks = _target(match), show_marks(match.upper(turn.guess), miss.marks)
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

    def final_word(self, match: Match) -> str | None:
        return None if _is_lost(match) else super().final_word(match)


def _target(match: Match) -> str:
    return match.upper(str(match.target))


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


def _is_lost(match: Match) -> bool:
    return match.outcome is Outcome.LOST


def _first_winnable(matches: list[Match]) -> Match | None:
    from engine.solver.lines import BUDGET, find_line

    with allowing(BUDGET):
        return next((each for each in matches if find_line(each.game.position(), each.target)), None)
