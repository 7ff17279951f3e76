"""How a match is opened: the options that were asked for, and the classic, perfect, fixed and challenge modes."""

import random
from collections.abc import Awaitable, Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple, Self

from bot.core.app import App
from bot.core.hooks import Hooks
from bot.core.match import MODES, Match, Mode
from bot.core.puzzles import SharedPuzzle, fresh_puzzle
from bot.core.request import Key, Request
from bot.core.settings import Settings
from bot.core.solver import Order
from bot.features.play import store
from engine import Game, Lexicon, Opponent, Rules
from engine.game import secret_word
from engine.puzzle import fresh_shape
from engine.refusals import BadOptions
from engine.rules import length_of
from engine.solver.budget import allowing
from engine.text import as_is, tr

_RECENT = 200  # a server's last fixed games, whose words are not drawn again
_SHORT_SEEDS = 1_000_000  # easy to type on a phone

_TARGETS_TRIED = 5


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """What a player asked for. None means the server's default. With no `mode`, the opponent names the mode."""

    mode: str | None = None
    length: int | None = None
    opponent: Opponent | None = None
    hard: bool | None = None
    seed: int | None = None
    target: str | None = None
    day: date | None = None
    solo: bool | None = None
    subject: int = 0  # the id of whatever the mode's match belongs to
    fresh: bool = False  # whether to begin from an opening that nobody has seen
    language: str | None = None
    pace: str | None = None
    may_post: bool = True  # whether the bot can post in the channel without an interaction


class OwnAnswers(NamedTuple):
    """A server's own answers, which take the place of the standard ones."""

    counts: Mapping[int, int]  # by length
    lexicon: Callable[[int], Awaitable[Lexicon]]  # of a length


OWN_ANSWERS: Hooks[Callable[[App, int, str], Awaitable[OwnAnswers | None]]] = Hooks()  # given a scope and a language


@dataclass(frozen=True, slots=True)
class Setup:
    """What a mode may use to open a match."""

    app: App
    request: Request
    options: Options
    settings: Settings
    own: OwnAnswers | None = None  # if this match is to use them

    @property
    def language(self) -> str:
        return self.options.language or self.settings.language

    @property
    def opponent(self) -> Opponent:
        return self.options.opponent or Opponent(self.settings.opponent if self.options.seed is None else "fixed")

    @property
    def length(self) -> int:
        """If the server's own answers lack its preferred length, their commonest length is the default."""
        lists, preferred = self.app.lists, self.settings.length
        counts = {k: n for k, n in self.own.counts.items() if k in lists.lengths(self.language)} if self.own else {}
        usual = max(counts, key=counts.__getitem__) if counts and preferred not in counts else None
        return (usual or lists.usual(preferred, self.language)) if self.options.length is None else self.options.length

    @property
    def hard(self) -> bool:
        return self.settings.hard if self.options.hard is None else self.options.hard

    @property
    def today(self) -> date:
        return self.settings.day(self.request.at)

    def order(self, key: Hashable | None = None) -> Order:
        """Charge solver work to the player who is opening the match."""
        return Order(self.request.scope, self.request.player, key=key)

    async def lexicon(self, length: int) -> Lexicon:
        return await (self.own.lexicon(length) if self.own else self.app.library.standard(length, self.language))

    async def with_own_answers(self) -> Self:
        found = [await hook(self.app, self.request.scope, self.language) for hook in OWN_ANSWERS]
        return replace(self, own=next(filter(None, found), None))

    def match(self, mode: Mode, rules: Rules, lexicon: Lexicon, *opening: str) -> Match:
        """Return a new match in which the bot has played `opening`."""
        game = Game(rules, lexicon)
        for word in opening:
            game.guess(word)
        return self._match(mode, game)

    def try_at(self, mode: Mode, shared: SharedPuzzle) -> Match:
        puzzle = shared.puzzle
        match = self._match(mode, Game(puzzle.rules, shared.lexicon, puzzle.opening))
        return replace(match, par=puzzle.par, par_proved=puzzle.proved)

    def _match(self, mode: Mode, game: Game) -> Match:
        request, rules = self.request, game.rules
        match = Match(
            id=request.id,
            key=Key(request.channel),  # until the mode has said whose it is
            scope=request.scope,
            starter=request.player,
            mode=mode,
            par=game.lexicon.language.pars(rules.length)["challenge" if rules.target else rules.opponent],
            game=Game(rules, game.lexicon),
            lexicon_id=game.lexicon.id,
            given=len(game.turns),
            started_at=request.at,
            active_at=request.at,
        )
        for turn in game.turns:
            match = match.with_turn(turn, None, request.at).revised()
        return match


class PlayMode(Mode):
    """A mode's rules, and how it opens a match."""

    opponent = Opponent.CLASSIC
    takes_own_answers = True

    async def key(self, setup: Setup) -> Key:
        return Key(setup.request.channel, setup.request.player if setup.options.solo else None)

    async def open(self, setup: Setup) -> Match:
        rules = Rules(length=setup.length, opponent=self.opponent, hard=setup.hard, seed=setup.options.seed)
        lexicon = await setup.lexicon(rules.length)
        if setup.options.fresh and self.opponent is not Opponent.FIXED:
            shape = fresh_shape(rules.length, hard=rules.hard, opponent=self.opponent)
            with suppress(BadOptions):  # a very short list has no opening
                shared = await fresh_puzzle(setup.app, setup.request.id, lexicon, shape, setup.order())
                if shared.puzzle.proved:
                    return setup.try_at(self, shared)
        return setup.match(self, rules, lexicon)

    def again(self, match: Match) -> Options:
        """Return the options for Play again."""
        return Options(
            mode=self.name, length=match.rules.length, hard=match.rules.hard, language=match.language, fresh=True
        )

    async def solution(self, app: App, match: Match) -> tuple[str, ...]:
        """Return the line that makes par, if it is stored, or refuse if it must not be shown yet."""
        return ()


class Classic(PlayMode):
    name = "classic"


class Perfect(PlayMode):
    name = "perfect"
    opponent = Opponent.PERFECT


class Fixed(PlayMode):
    """The ordinary game: one secret word, chosen by a seed, and six guesses."""

    name = "fixed"
    opponent = Opponent.FIXED
    offers_undo = False

    async def open(self, setup: Setup) -> Match:
        if setup.options.seed is not None:
            return replace(await super().open(setup), seed_typed=True)
        lexicon, rules = await setup.lexicon(setup.length), Rules(length=setup.length, opponent=self.opponent, seed=0)
        earlier = await setup.app.read(store.recent_seeds, setup.request.scope, min(_RECENT, len(lexicon.answers) // 2))
        recent = {secret_word(lexicon, replace(rules, seed=seed)) for seed in earlier}
        seeds = iter(lambda: random.SystemRandom().randrange(_SHORT_SEEDS), None)
        seed = next(each for each in seeds if secret_word(lexicon, replace(rules, seed=each)) not in recent)
        return await super().open(replace(setup, options=replace(setup.options, seed=seed)))


class Challenge(PlayMode):
    """Corner the classic opponent into a given word."""

    name = "challenge"
    offers_random = False

    async def open(self, setup: Setup) -> Match:
        options, length = setup.options, setup.length
        if options.target is not None and options.length is None:
            length = length_of(options.target, setup.app.lists.alphabet(setup.language)) or length
        rules = Rules(length=length, opponent=options.opponent or self.opponent, hard=setup.hard, seed=options.seed)
        lexicon = await setup.lexicon(length)
        drawn = random.SystemRandom().choices(list(filter(lexicon.may_volunteer, lexicon.answers)), k=_TARGETS_TRIED)
        targets = drawn if options.target is None else [options.target]
        matches = [setup.match(self, replace(rules, target=target), lexicon) for target in targets]
        if not rules.hard:
            return matches[0]
        if match := await setup.app.solver.run(setup.order(), lambda: _first_winnable(matches)):
            return match
        raise BadOptions(
            tr(
                "I can find no way to force {target} in hard mode. Try another target, or normal mode.",
                target=lexicon.upper(str(matches[0].rules.target)),
            )
        )

    def again(self, match: Match) -> Options:
        return replace(super().again(match), target=None if match.won else match.rules.target)


def _first_winnable(matches: list[Match]) -> Match | None:
    from engine.solver.lines import BUDGET, find_line

    with allowing(BUDGET):
        return next((each for each in matches if find_line(each.game.position(), each.rules.target)), None)


def mode_named(name: str) -> PlayMode:
    if not isinstance(mode := MODES.get(name), PlayMode):
        raise BadOptions(as_is("This bot has no such kind of game."))
    return mode
