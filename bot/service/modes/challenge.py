"""Corner the classic opponent into a given word."""

import random
from dataclasses import replace

from bot.service.model.match import Match
from bot.service.model.options import Options
from bot.service.modes.base import BaseMode, Setup
from engine import Rules
from engine.refusals import BadOptions
from engine.rules import length_of
from engine.solver.budget import allowing
from engine.text import tr

_TARGETS_TRIED = 5


class Challenge(BaseMode):
    name = record_name = "challenge"
    pars = (6, 5, 4, 4, 4, 4, 3, 3)
    offers_random = False

    async def open(self, setup: Setup) -> Match:
        options, length = setup.options, setup.length
        if options.target is not None and options.length is None:
            length = length_of(options.target, setup.library.lists.alphabet(setup.language)) or length
        rules = Rules(length=length, opponent=options.opponent or self.opponent, hard=setup.hard, seed=options.seed)
        lexicon = await setup.lexicon(length)
        drawn = random.SystemRandom().choices(list(filter(lexicon.may_volunteer, lexicon.answers)), k=_TARGETS_TRIED)
        targets = drawn if options.target is None else [options.target]
        matches = [setup.match(self, replace(rules, target=target), lexicon) for target in targets]
        if not rules.hard:
            return matches[0]
        if match := await setup.solver.run(setup.order(), lambda: _first_winnable(matches)):
            return match
        raise BadOptions(
            tr(
                "I can find no way to force {target} in hard mode. Try another target, or normal mode.",
                target=lexicon.upper(str(matches[0].target)),
            )
        )

    def again(self, match: Match) -> Options:
        return replace(super().again(match), target=None if match.won else match.target)


def _first_winnable(matches: list[Match]) -> Match | None:
    from engine.solver.lines import BUDGET, find_line

    with allowing(BUDGET):
        return next((each for each in matches if find_line(each.game.position(), each.target)), None)
