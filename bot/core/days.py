"""Read a day as people type it."""

from datetime import date, datetime, timedelta

from engine.refusals import BadOptions
from engine.spelling import normalise
from engine.text import IN_ENGLISH, Translator, tr

_DAYS = (tr("today"), tr("yesterday"))


def read_day(typed: str, today: date, to: Translator = IN_ENGLISH) -> date:
    """Read a date, or "today" or "yesterday" in English or in the player's language."""
    text = "-".join(typed.lower().replace("/", " ").replace(".", " ").replace("-", " ").split())
    names = {normalise(name.say(each)): back for back, name in enumerate(_DAYS) for each in (IN_ENGLISH, to)}
    back = names.get(normalise(typed).replace("’", "'"))
    try:
        return datetime.strptime(text, "%Y-%m-%d").date() if back is None else today - timedelta(back)  # noqa: DTZ007
    except ValueError:
        raise BadOptions(
            tr("That is not a date. Write `yesterday`, or year first, such as {example}.", example=str(today))
        ) from None
