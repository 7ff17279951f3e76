"""The channel daily: the bot plays the day's opener, and a server's first win is its score."""

from dataclasses import replace
from datetime import date

from bot.service.model.match import Match, MatchView
from bot.service.model.options import Options
from bot.service.model.summaries import ChannelResult
from bot.service.modes.base import MODES, BaseMode, Setup
from bot.service.modes.personal_daily import PersonalDaily
from bot.service.rankings.streaks import run_ending_on
from bot.store.store import Store
from bot.store.values import SavedMatch
from engine import Game, Lexicon, Opponent, Outcome, Rules
from engine.daily import DAILY_LENGTH, opener
from engine.refusals import BadOptions
from engine.text import as_is, tr

NO_OPTIONS = as_is("The daily is the same for everyone: five letters, the classic opponent, normal mode.")


class Daily(BaseMode):
    name = "daily"
    takes_uploaded_words = False
    shares_help = True

    def variant(self, setup: Setup) -> BaseMode:
        solo = setup.settings.solo_daily if setup.options.solo is None else setup.options.solo
        return MODES[PersonalDaily.name] if solo else self

    async def open(self, setup: Setup) -> Match:
        options = setup.options
        usual = options.length in (None, DAILY_LENGTH) and options.opponent in (None, Opponent.CLASSIC)
        if not usual or options.hard or options.seed is not None or options.target is not None:
            raise BadOptions(NO_OPTIONS)
        lexicon, day = await setup.lexicon(DAILY_LENGTH), options.day or setup.today
        word = opener(lexicon, day)
        match = setup.match(self, Rules(length=DAILY_LENGTH), lexicon, word)
        if match.outcome:
            raise BadOptions(tr("This word list is too short for a daily."))
        par, proved = await setup.solver.run(setup.order(("par", lexicon.id, word)), lambda: _par_after(lexicon, word))
        return replace(match, day=day, par=par, par_proved=proved)

    def again(self, match: Match, today: date) -> Options:
        return Options() if match.won and match.day == today else Options(mode=self.name)

    def will_be_retried(self, match: SavedMatch) -> bool:
        return match.outcome == Outcome.GAVE_UP

    async def summarise(self, view: MatchView, scope: int, at: float, store: Store) -> ChannelResult | None:
        match = view.match
        if match.won and match.day and (first := await store.scores.first_daily_win(match.scope, match.day)):
            return ChannelResult(first, run_ending_on(await store.scores.days_won(match.scope), match.day))
        return None


def _par_after(lexicon: Lexicon, word: str) -> tuple[int, bool]:
    from engine.solver.par import DAILY_WORK, par

    game = Game(lexicon=lexicon)
    game.guess(word)
    found = par(game.position(), DAILY_WORK)
    return 1 + len(found.line), found.proved
