"""What every mode shares: the options that were asked for, and the means to open a match with them."""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date

from bot.service.model.match import Match, MatchView
from bot.service.model.mode import Mode
from bot.service.model.options import Options
from bot.service.model.request import Request
from bot.service.model.settings import Settings
from bot.service.model.summaries import Summary
from bot.service.solver.lanes import GAME
from bot.service.solver.pool import Order, SolverPool
from bot.service.solver.puzzles import Puzzles, Round
from bot.service.words.library import Library
from bot.store.store import Store
from bot.store.uploads import UploadedList
from bot.store.values import Key
from engine import Game, Lexicon, Opponent, Rules
from engine.puzzle import fresh_shape
from engine.refusals import BadOptions

MODES: dict[str, "BaseMode"] = {}


@dataclass(frozen=True, slots=True)
class Setup:
    """What a mode may use to open a match."""

    request: Request
    options: Options
    settings: Settings
    library: Library
    solver: SolverPool
    store: Store
    puzzles: Puzzles
    uploaded: UploadedList | None = None  # the server's answers, if this match is to use them

    @property
    def language(self) -> str:
        return self.options.language or self.settings.language

    @property
    def opponent(self) -> Opponent:
        return self.options.opponent or Opponent(self.settings.opponent if self.options.seed is None else "fixed")

    @property
    def length(self) -> int:
        usual = self.library.usual_length(self.settings.length, self.language, self.uploaded)
        return usual if self.options.length is None else self.options.length

    @property
    def hard(self) -> bool:
        return self.settings.hard if self.options.hard is None else self.options.hard

    @property
    def today(self) -> date:
        return self.settings.day(self.request.at)

    def order(self, key: Hashable | None = None) -> Order:
        """Charge solver work to the player who is opening the match."""
        return Order(self.request.scope, self.request.player, GAME, key)

    async def lexicon(self, length: int) -> Lexicon:
        return await self.library.for_game(length, self.language, self.uploaded)

    def match(self, mode: Mode, rules: Rules, lexicon: Lexicon, *opening: str) -> Match:
        """Return a new match in which the bot has played `opening`."""
        game = Game(rules, lexicon)
        for word in opening:
            game.guess(word)
        return self._match(mode, game)

    def try_at(self, mode: Mode, round_: Round) -> Match:
        puzzle = round_.puzzle
        match = self._match(mode, Game(puzzle.rules, round_.lexicon, puzzle.opening))
        return replace(match, par=puzzle.par, par_proved=puzzle.proved)

    def _match(self, mode: Mode, game: Game) -> Match:
        request, rules = self.request, game.rules
        match = Match(
            id=request.id,
            key=Key(request.channel),  # until the mode has said whose it is
            scope=request.scope,
            starter=request.player,
            mode=mode,
            mode_name=mode.name,
            game=Game(rules, game.lexicon),
            lexicon_id=game.lexicon.id,
            given=len(game.turns),
            started_at=request.at,
            active_at=request.at,
            **{rule: getattr(rules, rule) for rule in Rules.__slots__},
        )
        for turn in game.turns:
            match = match.with_turn(turn, None, request.at).revised()
        return match


class BaseMode(Mode):
    """A mode's rules, and how it opens a match. A subclass that sets `name` is registered in `MODES`."""

    takes_uploaded_words = True

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            MODES[cls.name] = cls()

    async def key(self, setup: Setup) -> Key:
        return Key(setup.request.channel, setup.request.player if setup.options.solo else None)

    async def open(self, setup: Setup) -> Match:
        rules = Rules(length=setup.length, opponent=self.opponent, hard=setup.hard, seed=setup.options.seed)
        lexicon = await setup.lexicon(rules.length)
        if setup.options.fresh and self.opponent is not Opponent.FIXED:
            shape = fresh_shape(rules.length, hard=rules.hard, opponent=self.opponent)
            with suppress(BadOptions):  # a very short list has no opening
                if (round_ := await setup.puzzles.fresh(setup.request.id, lexicon, shape, setup.order())).puzzle.proved:
                    return setup.try_at(self, round_)
        return setup.match(self, rules, lexicon)

    def again(self, match: Match) -> Options:
        """Return the options for Play again."""
        return Options(mode=self.name, length=match.length, hard=match.hard, language=match.language, fresh=True)

    async def summarise(self, view: MatchView, scope: int, at: float, store: Store) -> Summary:
        """Read the figures for a match that is being shown in `scope`."""
        return None
