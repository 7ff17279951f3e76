"""The channel's daily: the bot plays the day's opener, and a server's first win is its score."""

from dataclasses import replace
from datetime import date

from bot.service.matches.snapshot import Snapshot
from bot.service.model.match import Match
from bot.service.modes.base import MODES, Mode, Options, Setup
from bot.service.modes.own_daily import OwnDaily
from bot.service.rankings.golf import golf, to_par
from bot.service.rankings.streaks import run_ending_on
from bot.store.store import Store
from engine import Game, Lexicon, Opponent, Outcome, Rules
from engine.daily import DAILY_LENGTH, opener
from engine.refusals import BadOptions
from engine.text import Text, as_is, sentences, tr, tr_n

NO_OPTIONS = as_is("The daily is the same for everyone: five letters, the classic opponent, normal mode.")


class Daily(Mode):
    name = "daily"
    takes_uploaded_words = False
    always_holds_guesses = True

    def variant(self, setup: Setup) -> Mode:
        solo = setup.settings.solo_daily if setup.options.solo is None else setup.options.solo
        return MODES[OwnDaily.name] if solo else self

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

    def will_be_retried(self, match: Match) -> bool:
        return match.outcome is Outcome.GAVE_UP

    async def had_help_elsewhere(self, match: Match, store: Store) -> bool:
        """Every try at a daily is the same puzzle, so help with one is help with the others."""
        assert match.day
        return await store.matches.daily_had_help(match.scope, match.day)

    async def cost_of_help(self, match: Match, store: Store) -> Text | None:
        assert match.day
        if await self.had_help_elsewhere(match, store) or await store.scores.first_daily_win(match.scope, match.day):
            return None  # it has no points left to lose
        return tr("That takes every try at this daily out of the rankings, in every channel of this server.")

    def scored_day(self, match: Match) -> date | None:
        return match.day

    def announcement(self, match: Match) -> tuple[Text, Text]:
        started = tr("{player} started the daily Absurdle.", player=f"<@{match.starter}>")
        return started, tr("Absurdle daily {day}", day=match.day or "")

    def tags(self, match: Match) -> list[Text]:
        return [tr("daily {day}", day=match.day or ""), self.par_tag(match), *super().tags(match)]

    def share_tags(self, match: Match) -> list[Text]:
        day, par, *rest = self.tags(match)
        return [day, par, *[to_par(len(match.turns), match.par or 0)] * match.won, *rest]

    def json_fields(self, match: Match) -> dict[str, object]:
        return {"par": match.par} | super().json_fields(match)

    def invitation(self, match: Match) -> Text:
        return tr("I opened for you. Par is {par}, counting that guess.", par=self.par(match))

    async def postscript(self, match: Match, snapshot: Snapshot, store: Store) -> Text | None:
        assert match.day
        if not match.won:
            again = (
                tr("Play again tries it again.")
                if snapshot.settings.solo_daily
                else tr("`/absurdle daily` tries it again.")
            )
            helped = tr("It will count as assisted.") if match.assisted else None
            return sentences(again, helped, tr("Any win on the day keeps the streak."))
        if not (first := await store.scores.first_daily_win(match.scope, match.day)):
            return None
        score = golf(first.guesses, first.par, assisted=first.assisted)
        result = tr("Daily score: {score}.", score=score)
        if (first.guesses, first.assisted) != (len(match.turns), match.assisted):
            this_try = golf(len(match.turns), first.par, assisted=match.assisted)
            result = tr(
                "Daily score: {score}, from the day's first win. This try: {other}.", score=score, other=this_try
            )
        streak = run_ending_on(await store.scores.days_won(match.scope), match.day)
        return sentences(result, tr_n("Streak: {n} day.", "Streak: {n} days.", streak))

    def terminal_postscript(self, match: Match) -> str | None:
        return f"Daily score: {golf(len(match.turns), match.par or 0)!s}." if match.won else None


def _par_after(lexicon: Lexicon, word: str) -> tuple[int, bool]:
    from engine.solver.par import DAILY_WORK, par

    game = Game(lexicon=lexicon)
    game.guess(word)
    found = par(game.position(), DAILY_WORK)
    return 1 + len(found.line), found.proved
