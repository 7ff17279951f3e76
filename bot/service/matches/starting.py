"""Turn a player's options into a new match, or bring back the private one that they already have."""

from dataclasses import dataclass, replace

from bot.service.matches.group_rules import is_idle
from bot.service.matches.repository import Repository
from bot.service.model.match import Match, MatchView
from bot.service.model.options import Options
from bot.service.model.refusals import CRUDE, NO_SLOW_PACE, GameUnderWay, LeftOver, Stale, UnderWayBesidePrivate
from bot.service.model.request import Request, Snapshot
from bot.service.model.settings import Pace, Settings
from bot.service.modes import MODES
from bot.service.modes.base import BaseMode, Setup
from bot.service.saving import saving
from bot.service.solver.pool import SolverPool
from bot.service.solver.puzzles import Puzzles
from bot.service.words.library import Library, uploaded_list
from bot.store.store import Store
from bot.store.values import Key
from engine import Opponent
from engine.languages import language_of
from engine.refusals import BadOptions, NotAllowed
from engine.text import tr

_NOT_STARTED = tr("No game was started.")


@dataclass(frozen=True, slots=True)
class Plan:
    """A match that is ready to begin."""

    match: Match
    in_thread: bool = False
    is_new: bool = True


class Starting:
    """Opening takes three steps, so that the front end can choose the audience, and then a thread, in between."""

    def __init__(
        self, matches: Repository, store: Store, library: Library, solver: SolverPool, puzzles: Puzzles
    ) -> None:
        self._matches, self._store, self._solver = matches, store, solver
        self._library, self._puzzles = library, puzzles

    async def set_up(self, request: Request, options: Options) -> Setup:
        """Read the server's defaults, and decide whose match it will be."""
        with saving(_NOT_STARTED):
            settings = Settings.of(await self._store.scopes.settings(request.scope))
            setup = Setup(request, options, settings, self._library, self._solver, self._store, self._puzzles)
            return replace(setup, request=replace(request, key=await _mode_of(setup).key(setup)))

    async def plan(self, setup: Setup) -> Plan:
        """Make every check, and prepare the match. Nothing is saved."""
        request, mode = setup.request, _mode_of(setup)
        with saving(_NOT_STARTED):
            with self._matches.in_order(request) as earlier_done:
                is_first, snapshot = earlier_done.is_set(), await self._matches.load(request)
                if snapshot.has_open_match and not is_first:  # an earlier `/giveup` may be about to end it
                    await earlier_done.wait()
                    snapshot = await self._matches.load(request)
            snapshot.require_allowed()
            snapshot.require_not_barred()
            if theirs := _already_theirs(snapshot):
                return Plan(theirs, is_new=False)
            _require_free(snapshot, setup.options)
            if mode.takes_uploaded_words and setup.options.seed is None:  # a typed seed picks from the standard lists
                setup = replace(setup, uploaded=await uploaded_list(self._store, request.scope, setup.language))
            pace = _pace(setup, snapshot.key)
            match = await mode.open(setup)
            # A typed target is refused if it is crude in the server's language, even where it is an ordinary word.
            audience, typed = language_of(snapshot.settings.language), setup.options.target and match.target
            if typed and snapshot.keeps_clean and audience.alphabet.fold(typed) in audience.crude:
                raise NotAllowed(CRUDE)
        par = match.par or match.lexicon.language.pars(match.length).get(match.mode.record_name)
        return Plan(replace(match, key=snapshot.key, pace=pace, par=par), snapshot.opens_threads)

    async def begin(self, request: Request, plan: Plan, *, is_last_step: bool = True) -> MatchView:
        """Save the match in the request's channel, which may be a thread that was made after the plan."""
        key = plan.match.key if plan.match.is_private else Key(request.channel)

        async def decide(snapshot: Snapshot) -> MatchView:
            if match := _already_theirs(snapshot):
                await self._matches.focus_on(snapshot, match)
            else:
                _require_free(snapshot, None)
                match = replace(plan.match, key=key)
                await self._matches.create(request, match, is_last_step=is_last_step)
            return await self._matches.summarised(snapshot.view(match), request)

        view = await self._matches.change(replace(request, key=key), decide, _NOT_STARTED)
        if view.match.opponent is Opponent.PERFECT:
            self._solver.warm_up(view.match.lexicon)
        return view

    async def like(self, request: Request) -> Options:
        """Return the options for another match like the one whose button was pressed."""
        snapshot = await self._matches.load(request, match=request.match)
        if (match := snapshot.match) is None:
            raise Stale(tr("That game is no longer stored. `/absurdle start` opens a new one."))
        options = MODES[match.mode_name].again(match)
        return replace(options, solo=match.is_private, pace=None if match.is_private else match.pace)


def _mode_of(setup: Setup) -> BaseMode:
    return MODES[setup.options.mode or setup.opponent]


def _pace(setup: Setup, key: Key) -> str:
    """A slow round outlasts an interaction's token, so its turn needs a bot that can post by itself."""
    pace = Pace.INSTANT if key.player else setup.options.pace or setup.settings.pace
    if pace != Pace.SLOW or setup.options.may_post:
        return pace
    if setup.options.pace:
        raise BadOptions(NO_SLOW_PACE)
    return Pace.AUTO


def _already_theirs(snapshot: Snapshot) -> Match | None:
    """Return the player's open solo game, or their one try at a round."""
    return snapshot.match if snapshot.key.round or (snapshot.key.player and snapshot.has_open_match) else None


def _require_free(snapshot: Snapshot, wanted: Options | None) -> None:
    match = snapshot.match
    if not match or match.outcome:
        return
    if is_idle(snapshot.request, match):
        raise LeftOver(match, wanted)
    if snapshot.focus:  # so `/guess` may not be the way in
        raise UnderWayBesidePrivate(tr("A game is under way in the channel. Press below to join it."))
    raise GameUnderWay(
        tr("A game is under way here. `/guess` to join in, `/absurdle board` to see it, `/giveup` to end it.")
    )
