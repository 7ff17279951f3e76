"""Turn a player's options into a new match, or bring back the private one that they already have.

Opening takes three steps, so that the front end can choose the audience, and then a thread, in between.
"""

from dataclasses import dataclass, replace

from bot.core import rows
from bot.core.app import App
from bot.core.match import Match, MatchView
from bot.core.refusals import Stale, saving
from bot.core.repository import Snapshot
from bot.core.request import Key, Request
from bot.core.settings import Pace, settings_in
from bot.features.play.modes import Options, PlayMode, Setup, mode_named
from bot.features.play.rules import CRUDE, is_idle
from bot.features.settings.rules import NO_SLOW_PACE
from engine import Opponent, Refusal
from engine.languages import language_of
from engine.refusals import BadOptions, NotAllowed
from engine.text import tr

_NOT_STARTED = tr("No game was started.")


class GameUnderWay(Refusal):
    code = "game_under_way"


class UnderWayBesidePrivate(GameUnderWay):
    """The channel has a game, and the player who asked for one has been playing in private."""


class LeftOver(GameUnderWay):
    """An idle game, which anyone may close, is in the way of the one that was `wanted`."""

    def __init__(self, match: Match, wanted: Options | None) -> None:
        super().__init__(tr("A game is under way here, but nobody has played for an hour."))
        self.match, self.wanted = match, wanted


@dataclass(frozen=True, slots=True)
class Plan:
    """A match that is ready to begin."""

    match: Match
    in_thread: bool = False
    is_new: bool = True


async def set_up(app: App, request: Request, options: Options) -> Setup:
    """Read the server's defaults, and decide whose match it will be."""
    with saving(_NOT_STARTED):
        settings = await app.read(settings_in, request.scope)
        setup = Setup(app, request, options, settings)
        return replace(setup, request=replace(request, key=await _mode_of(setup).key(setup)))


async def plan(setup: Setup) -> Plan:
    """Make every check, and prepare the match. Nothing is saved."""
    app, request, mode = setup.app, setup.request, _mode_of(setup)
    with saving(_NOT_STARTED):
        with app.matches.in_order(request) as earlier_done:
            is_first, snapshot = earlier_done.is_set(), await app.matches.load(request)
            if snapshot.has_open_match and not is_first:  # an earlier `/giveup` may be about to end it
                await earlier_done.wait()
                snapshot = await app.matches.load(request)
        snapshot.require_may_play()
        if theirs := _already_theirs(snapshot):
            return Plan(theirs, is_new=False)
        _require_free(snapshot, setup.options)
        if mode.takes_own_answers and setup.options.seed is None:  # a typed seed picks from the standard lists
            setup = await setup.with_own_answers()
        pace = _pace(setup, snapshot.key)
        match = await mode.open(setup)
        # A typed target is refused if it is crude in the server's language, even where it is an ordinary word.
        audience, typed = language_of(snapshot.settings.language), setup.options.target and match.rules.target
        if typed and snapshot.keeps_clean and audience.alphabet.fold(typed) in audience.crude:
            raise NotAllowed(CRUDE)
    return Plan(replace(match, key=snapshot.key, pace=pace), snapshot.opens_threads)


async def begin(app: App, request: Request, plan: Plan, *, is_last_step: bool = True) -> MatchView:
    """Save the match in the request's channel, which may be a thread that was made after the plan."""
    key = plan.match.key if plan.match.is_private else Key(request.channel)

    async def decide(snapshot: Snapshot) -> MatchView:
        if match := _already_theirs(snapshot):
            await app.matches.focus_on(snapshot, match)
        else:
            _require_free(snapshot, None)
            match = replace(plan.match, key=key)
            await app.library.keep(match.lexicon)
            await app.write(rows.create, request, match, is_last_step=is_last_step)
        return await app.matches.detailed(snapshot.view(match), request)

    view = await app.matches.change(replace(request, key=key), decide, _NOT_STARTED)
    if view.match.rules.opponent is Opponent.PERFECT:
        app.solver.warm_up(view.match.lexicon)
    return view


async def like(app: App, request: Request) -> Options:
    """Return the options for another match like the one whose button was pressed."""
    snapshot = await app.matches.load(request, match=request.match)
    if (match := snapshot.match) is None:
        raise Stale(tr("That game is no longer stored. `/absurdle start` opens a new one."))
    options = mode_named(match.mode.name).again(match)
    return replace(options, solo=match.is_private, pace=None if match.is_private else match.pace)


def _mode_of(setup: Setup) -> PlayMode:
    return mode_named(setup.options.mode or setup.opponent)


def _pace(setup: Setup, key: Key) -> str:
    """A slow round outlasts an interaction's token, so its turn needs a bot that can post by itself."""
    pace = Pace.INSTANT if key.player else setup.options.pace or setup.settings.pace
    if pace != Pace.SLOW or setup.options.may_post:
        return pace
    if setup.options.pace:
        raise BadOptions(NO_SLOW_PACE)
    return Pace.AUTO


def _already_theirs(snapshot: Snapshot) -> Match | None:
    """Return the player's open solo game, or their one try at a shared puzzle."""
    return snapshot.match if snapshot.key.puzzle or (snapshot.key.player and snapshot.has_open_match) else None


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
