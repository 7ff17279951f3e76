"""A day's results: post one, and list them all. Also read the day that a player typed."""

from datetime import date, datetime, timedelta

from bot.service.matches.repository import Repository
from bot.service.model.match import MatchView
from bot.service.model.request import Request
from bot.service.model.summaries import DayResult
from bot.service.solver.puzzles import daily_id
from bot.store.scores import Entry
from bot.store.store import Store
from engine.refusals import BadOptions, NotAllowed
from engine.spelling import normalise
from engine.text import IN_ENGLISH, Translator, tr

DAYS_BACK = 365
_DAYS = (tr("today"), tr("yesterday"))


class Dailies:
    def __init__(self, matches: Repository, store: Store) -> None:
        self._matches, self._store = matches, store

    async def post_result(self, request: Request) -> MatchView:
        """Claim the one post of a finished daily in this channel, and add it to this server's table."""
        snapshot = await self._matches.load(request, match=request.match)
        snapshot.require_allowed()
        snapshot.require_not_barred()
        match = snapshot.newest_match()
        view = await self._matches.summarised(snapshot.view(), request)
        if not (isinstance(view.summary, DayResult) and view.summary.can_post):
            raise NotAllowed(tr("Only a finished daily can be posted, on its own day."))
        if not await self._store.scores.post_to(request.scope, request.channel, match.id):
            raise NotAllowed(tr("That result has been posted in this channel already."))
        return await self._matches.summarised(snapshot.view(), request)

    async def table(self, request: Request, day: date, language: str) -> list[Entry]:
        return await self._store.scores.table(request.scope, day, daily_id(day, language))

    async def allow_another_post(self, request: Request) -> None:
        """Let the player press again, since the public message was not sent."""
        await self._store.scores.forget_post(request.channel, request.match or 0)


def read_day(typed: str, today: date, to: Translator = IN_ENGLISH) -> date:
    """Read a date, or "today" or "yesterday" in English or in the player's language."""
    text = "-".join(typed.lower().replace("/", " ").replace(".", " ").replace("-", " ").split())
    names = {normalise(name.say(each)): back for back, name in enumerate(_DAYS) for each in (IN_ENGLISH, to)}
    back = names.get(normalise(typed).replace("’", "'"))
    try:
        found = datetime.strptime(text, "%Y-%m-%d").date() if back is None else today - timedelta(back)  # noqa: DTZ007
    except ValueError:
        raise BadOptions(
            tr("That is not a date. Write `yesterday`, or year first, such as {example}.", example=str(today))
        ) from None
    if not 0 <= (today - found).days <= DAYS_BACK:
        raise BadOptions(tr("Choose a day in the year up to today, {day}.", day=str(today)))
    return found
