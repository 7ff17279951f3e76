"""A server's settings, in people's words. The panel shows them a group at a time."""

from bot.core.request import Obstacle
from bot.core.settings import OFFERS, Settings
from bot.views.message import small
from engine.text import Text, joined, sentences, tr

HOURS = {hour: f"{hour:02}:00" for hour in range(24)}
# Each group's name, and the labels of its settings.
GROUPS = (
    (
        tr("Games"),
        {"language": tr("Language"), "length": tr("Letters"), "opponent": tr("Opponent"), "pace": tr("Pace")}
        | {"hard": tr("Hard mode"), "hints": tr("Hints")},
    ),
    (
        tr("Boards"),
        {"style": tr("Style"), "palette": tr("Colours"), "shrink_boards": tr("Shrink old boards")}
        | {"threads": tr("A thread for each game")},
    ),
    (
        tr("Each day"),
        {"time_zone": tr("Time zone"), "morning_post": tr("Morning post"), "morning_hour": tr("Its hour")}
        | {"morning_channel": tr("Its channel"), "morning_role": tr("The role that it pings")},
    ),
    (
        tr("Moderation"),
        {"clean_words": tr("No crude guesses"), "channels": tr("Channels for games"), "barred_role": tr("Barred role")},
    ),
)


def changes(old: Settings, new: Settings) -> Text | None:
    labels = {name: label for _, group in GROUPS for name, label in group.items()}
    labels |= {f"morning_{n}": joined(" · ", [tr("Morning post"), labels[f"morning_{n}"]]) for n in ("hour", "channel")}
    changed = [line(new, name, label) for name, label in labels.items() if getattr(old, name) != getattr(new, name)]
    return small(sentences(tr("Saved."), *changed)) if changed else None


def line(settings: Settings, name: str, label: Text) -> Text:
    return tr("{heading}: {letters}.", heading=label, letters=_in_words(settings, name))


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
    return HOURS[value] if name == "morning_hour" else OFFERS[name].choices.get(value) or str(value)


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
