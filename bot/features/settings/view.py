"""A server's settings, in people's words. Each line ends with the option that changes it."""

from bot.core.request import Obstacle
from bot.core.settings import OFFERS, Settings
from bot.views.message import lines, small
from bot.views.phrases import sample
from engine.text import Text, as_is, tr

_GROUPS = (
    (
        tr("**Games**"),
        {
            "language": tr("Language"),
            "length": tr("Letters"),
            "opponent": tr("Opponent"),
            "hard": tr("Hard mode"),
            "hints": tr("Hints"),
        },
    ),
    (
        tr("**Playing together**"),
        {
            "pace": tr("Pace"),
            "threads": tr("A thread for each game"),
        },
    ),
    (tr("**Boards**"), {"style": tr("Style"), "palette": tr("Colours"), "shrink_boards": tr("Shrink old boards")}),
    (
        tr("**Each day**"),
        {
            "time_zone": tr("Time zone"),
            "morning_post": tr("Morning post"),
            "morning_channel": tr("Its channel"),
            "morning_hour": tr("Its hour"),
            "morning_role": tr("The role that it pings"),
        },
    ),
    (
        tr("**Moderation**"),
        {"channels": tr("Channels for games"), "clean_words": tr("No crude guesses"), "barred_role": tr("Barred role")},
    ),
)


def page(settings: Settings, now: float) -> Text:
    groups = [lines(heading, *(_line(settings, *each, now) for each in labels.items())) for heading, labels in _GROUPS]
    how = small(tr("Give `/absurdle settings` an option to change it. `reset` restores them all."))
    return lines(*groups, sample(settings.look), how)


def changes(old: Settings, new: Settings, now: float) -> Text:
    """List what a form changed, and suggest what to try."""
    changed = [
        _line(new, name, label, now)
        for _, labels in _GROUPS
        for name, label in labels.items()
        if getattr(old, name) != getattr(new, name)
    ]
    return lines(
        tr("**Saved.** This changed:") if changed else tr("Nothing was changed."),
        *changed,
        sample(new.look) if new.look != old.look else None,
        tr("Next, try `/absurdle start`, `/absurdle daily` or `/absurdle race` in a channel for games."),
    )


def _line(settings: Settings, name: str, label: Text, now: float) -> Text:
    line = as_is(
        "{} `{}`",
        tr("{heading}: {letters}.", heading=label, letters=_in_words(settings, name)),
        "allow_channel" if name == "channels" else name,
    )
    if name == "time_zone":
        return lines(line, small(tr("It is {time} there now.", time=f"{settings.local_time(now):%H:%M}")))
    return line


def _in_words(settings: Settings, name: str) -> Text | str:
    value = getattr(settings, name)
    if name == "time_zone":
        return str(value).replace("_", " ")
    if name == "channels":
        # Translators: games may be played in all channels.
        return ", ".join(f"<#{channel}>" for channel in value) or tr("all")
    if name.endswith(("_channel", "_role")):
        # Translators: no channel, or no role.
        return (f"<@&{value}>" if name.endswith("_role") else f"<#{value}>") if value else tr("none")
    if isinstance(value, bool):
        return tr("on") if value else tr("off")
    return OFFERS[name].choices.get(value) or str(value)


def remedy(channel: int, obstacle: Obstacle) -> Text:
    place = f"<#{channel}>"
    if obstacle is Obstacle.NOT_INVITED:
        return tr("I am here only as a member's app, so I cannot post by myself. Add me to the server first.")
    if obstacle is Obstacle.FORUM:
        return tr(
            "{channel} is a forum, which takes no messages. Set `morning_channel` to a text channel.", channel=place
        )
    if obstacle is Obstacle.DENIED:
        return tr("I need Send Messages in {channel}. Allow that, and set `morning_channel` again.", channel=place)
    return tr(
        "I cannot see {channel}. Allow me View Channel and Send Messages there, and set `morning_channel` again.",
        channel=place,
    )
