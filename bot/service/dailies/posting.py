"""The table of a day's own dailies, and bringing a result to it from elsewhere."""

from datetime import date

from bot.service.matches.repository import Repository
from bot.service.model.match import MatchView
from bot.service.model.request import Request
from bot.service.rankings.day_result import DayResult
from bot.service.saving import saving
from engine.refusals import BadOptions, NotAllowed
from engine.spelling import normalise
from engine.text import IN_ENGLISH, Translator, tr

DAYS_BACK = 365
_DAYS = (tr("today"), tr("yesterday"))


class Dailies:
    def __init__(self, matches: Repository) -> None:
        self._matches = matches

    async def post_result(self, request: Request) -> MatchView:
        """For a button on a finished daily of the player's own. If it was played elsewhere, it joins this table."""
        snapshot = await self._matches.load(request, match=request.game)
        snapshot.require_allowed()
        match = snapshot.newest_match()
        view = await self._matches.view(snapshot, match)
        if not (isinstance(view.postscript, DayResult) and view.postscript.can_post):
            raise NotAllowed(tr("Only a finished daily can be posted, on its own day."))
        with saving():
            if not await self._matches.store.scores.post_to(request.scope, request.channel, match.id):
                raise NotAllowed(tr("That result has been posted in this channel already."))
        return await self._matches.view(snapshot, match)

    async def allow_another_post(self, request: Request) -> None:
        """Let the player press again, since the public message was not sent."""
        with saving():
            await self._matches.store.scores.forget_post(request.channel, request.game or 0)


def read_day(typed: str, today: date, to: Translator = IN_ENGLISH) -> date:
    """Today, or one of the days before it. Two have names, in English and in the player's language."""
    text = "-".join(typed.lower().replace("/", " ").replace(".", " ").replace("-", " ").split())
    names = {normalise(name.say(each)): back for back, name in enumerate(_DAYS) for each in (IN_ENGLISH, to)}
    back = names.get(normalise(typed).replace("’", "'"))
    try:
        year, month, day = map(int, text.split("-")) if back is None and len(text) <= 10 else (0, 0, 0)
        found = date(year, month, day) if back is None else date.fromordinal(today.toordinal() - back)
    except ValueError:
        raise BadOptions(
            tr("That is not a date. Write `yesterday`, or year first, such as {example}.", example=str(today))
        ) from None
    if not 0 <= (today - found).days <= DAYS_BACK:
        raise BadOptions(tr("Choose a day in the year up to today, {day}.", day=str(today)))
    return found
