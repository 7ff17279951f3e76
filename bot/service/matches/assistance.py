"""What a hint, an undo, a review or the solver costs beyond the match that it helps with.

Every try at a channel daily is the same puzzle. Help that several players agree to unranks the day for the server. Help
that one player takes alone only keeps that player out of the ranked try; they can go on in an assisted try.
"""

from bot.service.model.match import Ask, Match
from bot.service.model.refusals import KEPT_OUT, KeptOut, LeftOver, NeedsConfirming
from bot.service.model.request import Request
from bot.store.daily_help import EVERYONE
from bot.store.store import Store
from engine.text import Text, tr

STILL_TO_BE_PLAYED = tr(
    "One player took help in this try, so it is not ranked. The day's ranked try is still to be played."
)


async def has_had_help(match: Match, player: int | None, store: Store) -> bool:
    """Whether the server, or this player, has had help with the match's channel daily."""
    return bool(
        match.mode.shares_help
        and match.day
        and {EVERYONE, player} & await store.daily_help.helped(match.scope, match.day)
    )


async def is_practice(match: Match, store: Store) -> bool:
    """Whether this is an assisted try at a channel daily that the server can still win ranked."""
    return match.assisted and await is_at_stake(match, store)


async def require_right_try(request: Request, match: Match, store: Store) -> None:
    """Keep players who had help out of the ranked try, and keep the others from wasting the day on an assisted one."""
    if await is_at_stake(match, store) and await has_had_help(match, request.player, store) != match.assisted:
        if match.assisted:
            raise LeftOver(STILL_TO_BE_PLAYED, match, wants_daily=True)
        raise KeptOut(tr("You have had help with this channel daily, so you cannot join its ranked try."))


async def cost_of_help(request: Request, match: Match, store: Store) -> Text | None:
    """Return a warning, if help would cost more than an ordinary game's points."""
    if await is_at_stake(match, store):
        if _is_shared(request, match):
            return tr("That takes every try at this daily out of the rankings, in every channel of this server.")
        return None if await has_had_help(match, request.player, store) else KEPT_OUT
    if match.day and match.due_at and not (match.assisted or match.outcome):
        return tr("That takes this try out of the rankings. A win would still keep your streak.")
    return None


async def confirm_help(request: Request, match: Match, store: Store, what: str) -> None:
    """Refuse costly help until the player has been warned. `what` names the button that goes ahead."""
    if not request.confirmed and (cost := await cost_of_help(request, match, store)):
        raise NeedsConfirming(cost, match, what)


async def note_help(request: Request, match: Match, store: Store, *, in_private: bool = False) -> None:
    if match.mode.shares_help and match.day:
        is_shared = _is_shared(request, match) and not in_private
        await store.daily_help.note(request, match.scope, match.day, EVERYONE if is_shared else request.player)


def _is_shared(request: Request, match: Match) -> bool:
    others = (match.guessers | match.asked_by(Ask.HINT)) - {request.player}
    return bool(others) and not (match.outcome or match.assisted)


async def is_at_stake(match: Match, store: Store) -> bool:
    """Whether the match is a try at a channel daily whose points are still to be won."""
    if not (match.mode.shares_help and match.day) or await has_had_help(match, None, store):
        return False
    win = await store.scores.first_daily_win(match.scope, match.day)
    return win is None or win.assisted
