"""Turn a player's options into a new game."""

import random
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache

from bot.service.coaching.solver_pool import SolverPool
from bot.service.matches.match import Board
from bot.service.matches.repository import Channel, Channels
from bot.service.refusals import GameUnderWay, Stale
from bot.service.request import Request
from bot.store import games as stored_games
from bot.store.records import StoredGame, StoredTurn
from engine import Game, Lexicon, Opponent, Outcome, Rules
from engine.daily import DAILY_LENGTH, opener
from engine.refusals import BadOptions
from engine.rules import length_of

_chance = random.SystemRandom()
_SHORT_SEEDS = 1_000_000  # easy to type on a phone
_TARGETS_TRIED = 5


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """What was asked for. None means the server's default."""

    length: int | None = None
    opponent: Opponent | None = None
    hard: bool | None = None
    seed: int | None = None
    challenge: bool = False
    target: str | None = None
    daily: bool = False
    day: date | None = None


@dataclass(frozen=True, slots=True)
class Plan:
    """A game that is ready to begin."""

    game: Game
    in_thread: bool
    seed_typed: bool = False
    day: date | None = None
    par: int | None = None
    par_proved: bool = False


class Starting:
    def __init__(self, channels: Channels, solver: SolverPool) -> None:
        self._channels, self._lists, self._solver = channels, channels.lists, solver

    async def plan(self, request: Request, options: Options) -> Plan:
        """Everything that can refuse a game, and nothing that changes one."""
        channel = await self._channels.load(request)
        channel.require_allowed()
        _require_free(channel)
        in_thread = channel.opens_threads
        if options.daily:
            return await self._plan_daily(channel, options, in_thread)
        if options.challenge or options.target is not None:
            return Plan(await self._challenge(channel, options), in_thread)
        rules = self._rules(channel, options)
        return Plan(Game(rules, self._lists.current(rules.length)), in_thread, seed_typed=options.seed is not None)

    async def like(self, request: Request) -> Options:
        """The options for another game like the one that a button belongs to."""
        board = (await self._channels.load(request, game=request.game)).board
        if board is None:
            raise Stale("That game is no longer stored. `/absurdle start` opens a new one.")
        rules, won = board.game.rules, board.game.outcome is Outcome.WON
        if board.day:
            return Options(daily=not won or board.day != board.settings.day(request.at))
        return Options(
            length=rules.length,
            opponent=rules.opponent,
            hard=rules.hard,
            challenge=rules.target is not None,
            target=None if won else rules.target,
        )

    async def begin(self, request: Request, plan: Plan) -> Board:
        game, rules, database = plan.game, plan.game.rules, self._channels.database

        async def decide(channel: Channel) -> Board:
            _require_free(channel)
            day = plan.day.isoformat() if plan.day else None
            stored = StoredGame(
                id=request.id,
                scope_id=request.scope,
                channel_id=request.channel,
                starter_id=request.player,
                lexicon_id=game.lexicon.id,
                length=rules.length,
                opponent=rules.opponent.value,
                hard=rules.hard,
                seed=rules.seed,
                seed_typed=plan.seed_typed,
                target=rules.target,
                day=day,
                par=plan.par,
                par_proved=plan.par_proved,
                started_at=request.at,
                active_at=request.at,
                revision=len(game.turns),
                # Every try at a daily is the same puzzle, so help with one is help with the next.
                assisted=day is not None and await database.read(stored_games.daily_had_help, request.scope, day),
                turns=tuple(
                    StoredTurn(1, t.guess, t.marks, t.remaining, None, None, None, request.at) for t in game.turns
                ),
            )
            await self._lists.keep(database, game.lexicon)
            await database.write(stored_games.create, stored)
            return Board(game, stored, channel.settings, channel.own_look)

        board = await self._channels.change(request, decide, "No game was started")
        if rules.opponent is Opponent.PERFECT:
            self._solver.warm_up(game.lexicon)
        return board

    def _rules(self, channel: Channel, options: Options) -> Rules:
        settings = channel.settings
        usual = settings.length if settings.length in self._lists.lengths else None
        opponent = options.opponent or Opponent(settings.opponent if options.seed is None else Opponent.FIXED)
        seed = options.seed
        if seed is None and opponent is Opponent.FIXED:
            seed = _chance.randrange(_SHORT_SEEDS)
        return Rules(
            length=(usual or self._lists.default_length) if options.length is None else options.length,
            opponent=opponent,
            hard=settings.hard if options.hard is None else options.hard,
            seed=seed,
        )

    async def _challenge(self, channel: Channel, options: Options) -> Game:
        length = options.length
        if options.target is not None and length is None:
            length = length_of(options.target)
        rules = self._rules(channel, replace(options, length=length, opponent=options.opponent or Opponent.CLASSIC))
        lexicon = self._lists.current(rules.length)
        targets = _chance.choices(lexicon.answers, k=_TARGETS_TRIED) if options.target is None else [options.target]
        games = [Game(replace(rules, target=target), lexicon) for target in targets]
        if not rules.hard:
            return games[0]
        if game := await self._solver.run(channel.request.scope, lambda: next(filter(_winnable, games), None)):
            return game
        target = str(games[0].rules.target).upper()
        raise BadOptions(f"I can find no way to force {target} in hard mode. Try another target, or normal mode.")

    async def _plan_daily(self, channel: Channel, options: Options, in_thread: bool) -> Plan:
        usual = options.length in (None, DAILY_LENGTH) and options.opponent in (None, Opponent.CLASSIC)
        if not usual or options.hard or options.challenge or options.seed is not None or options.target is not None:
            raise BadOptions("The daily is the same for everyone: five letters, the classic opponent, normal mode.")
        lexicon, day = self._lists.current(DAILY_LENGTH), options.day or channel.settings.day(channel.request.at)
        game = Game(Rules(length=DAILY_LENGTH), lexicon)
        word = game.guess(opener(lexicon, day)).guess
        if game.outcome:
            raise BadOptions("This word list is too short for a daily.")
        par, proved = await self._solver.run(channel.request.scope, lambda: _par_after(lexicon, word))
        return Plan(game, in_thread, day=day, par=par, par_proved=proved)


def _require_free(channel: Channel) -> None:
    if channel.has_open_game:
        raise GameUnderWay(
            "A game is under way here. `/guess` to join in, `/absurdle board` to see it, `/giveup` to end it."
        )


def _winnable(game: Game) -> bool:
    from engine.solver.lines import find_line

    return find_line(game.position(), game.rules.target) is not None


@lru_cache(maxsize=8)
def _par_after(lexicon: Lexicon, word: str) -> tuple[int, bool]:
    from engine.solver.par import DAILY_WORK, par

    game = Game(lexicon=lexicon)
    game.guess(word)
    found = par(game.position(), DAILY_WORK)
    return 1 + len(found.line), found.proved
