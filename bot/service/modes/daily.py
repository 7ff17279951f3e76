"""An ordinary shared game that begins from the day's other opening. A win keeps its players' streaks."""

from dataclasses import replace

from bot.service.model.match import Match
from bot.service.model.options import Options
from bot.service.model.refusals import WonAlready
from bot.service.modes.base import BaseMode, Setup
from engine import Game, Lexicon, Opponent, Rules
from engine.daily import DAILY_LENGTH, opener
from engine.refusals import BadOptions
from engine.text import as_is, tr

NO_OPTIONS = as_is("The daily is the same for everyone: five letters, the classic opponent, normal mode.")


class Daily(BaseMode):
    name = "daily"
    takes_uploaded_words = False

    async def open(self, setup: Setup) -> Match:
        options, request = setup.options, setup.request
        usual = options.length in (None, DAILY_LENGTH) and options.opponent in (None, Opponent.CLASSIC)
        if not usual or options.hard or options.seed is not None or options.target is not None:
            raise BadOptions(NO_OPTIONS)
        lexicon, day = await setup.lexicon(DAILY_LENGTH), options.day or setup.today
        channel = None if setup.settings.threads else request.channel  # a thread's game is its parent's too
        if guesses := await setup.store.matches.won_in(request.scope, channel, day, lexicon.id):
            raise WonAlready(guesses)
        word = opener(lexicon, day)
        match = setup.match(self, Rules(length=DAILY_LENGTH), lexicon, word)
        if match.outcome:
            raise BadOptions(tr("This word list is too short for a daily."))
        par, proved = await setup.solver.run(setup.order(("par", lexicon.id, word)), lambda: _par_after(lexicon, word))
        return replace(match, day=day, par=par, par_proved=proved)

    def again(self, match: Match) -> Options:
        return replace(super().again(match), mode="classic")


def _par_after(lexicon: Lexicon, word: str) -> tuple[int, bool]:
    from engine.solver.par import DAILY_WORK, par

    game = Game(lexicon=lexicon)
    game.guess(word)
    found = par(game.position(), DAILY_WORK)
    return 1 + len(found.line), found.proved
