"""What a hint, an undo or a review costs beyond the match that it helps with."""

from bot.service.model.match import Match
from bot.service.model.refusals import NeedsConfirming
from bot.service.model.request import Request
from bot.store.store import Store
from engine.text import Text, tr


async def had_help_elsewhere(match: Match, store: Store) -> bool:
    """Whether another try at the channel's daily had help. All the tries in a server are the same puzzle."""
    return bool(match.mode.shares_help and match.day and await store.matches.daily_had_help(match.scope, match.day))


async def cost_of_help(match: Match, store: Store) -> Text | None:
    """Return a warning, if help would cost more than an ordinary game's points."""
    if match.mode.shares_help and match.day:
        if await had_help_elsewhere(match, store) or await store.scores.first_daily_win(match.scope, match.day):
            return None  # the daily has no points left to lose
        return tr("That takes every try at this daily out of the rankings, in every channel of this server.")
    if match.day and match.due_at and not (match.assisted or match.outcome):
        return tr("That takes this try out of the rankings. A win would still keep your streak.")
    return None


async def confirm_help(request: Request, match: Match, store: Store, what: str) -> None:
    """Refuse costly help until the player has been warned. `what` names the button that goes ahead."""
    if not request.confirmed and (cost := await cost_of_help(match, store)):
        raise NeedsConfirming(cost, match, what)
