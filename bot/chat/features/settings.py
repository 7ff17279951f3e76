"""A server's settings: the command, its page and the Set up form."""

from collections.abc import Sequence

import discord
from discord.app_commands import Choice, Range, autocomplete

from bot.chat.routing.context import Context
from bot.chat.routing.options import ChannelId, Length, choices, describe
from bot.chat.routing.registry import button, command, form
from bot.chat.sending.responder import Expect
from bot.render.board import sample
from bot.render.message import ChannelsField, Checkboxes, ChoiceField, Field, Form, Message, TextField, lines, small
from bot.service.model import zones
from bot.service.model.settings import LANGUAGES, OPTIONS, STYLES, USUAL_ROUND, Choices, Settings
from bot.service.settings.obstacles import Obstacle
from bot.service.settings.servers import Changes
from engine.refusals import BadOptions
from engine.text import Text, as_is, sentences, tr

# The checkboxes on the Set up form.
_SWITCHES = {"vote": tr("Play shared games by vote")} | {
    name: OPTIONS[name].description for name in ("solo_daily", "threads", "hints")
}
_HOURS: Choices = {"off": tr("Off")} | {str(hour): f"{hour:02}:00" for hour in range(24)}
_STOPPED = {
    Obstacle.GONE: tr("**The morning post has stopped:** its channel is gone."),
    Obstacle.DENIED: tr("**The morning post has stopped:** I may not post in its channel."),
}


async def _time_zones(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    return [Choice(name=name, value=name) for name in zones.matching(typed, 25)]


@command("absurdle settings", tr("See or change this server's settings (needs Manage Server)"), Expect.PRIVATE)
@describe(
    allow_channel=tr("Add a channel to those where the game may be played"),
    disallow_channel=tr("Take a channel off that list"),
    all_channels=tr("Empty the list, so that the game may be played anywhere"),
    reset=tr("Restore every default"),
)
@autocomplete(time_zone=_time_zones)
@describe(**{name: option.description for name, option in OPTIONS.items()})
@choices(**{name: option.choices for name, option in OPTIONS.items() if option.choices})
async def settings(
    context: Context,
    language: str | None = None,
    length: Length | None = None,
    opponent: str | None = None,
    hard: bool | None = None,
    style: str | None = None,
    palette: str | None = None,
    hints: bool | None = None,
    take_turns: bool | None = None,
    hold_guesses: bool | None = None,
    shrink_boards: bool | None = None,
    threads: bool | None = None,
    time_zone: str | None = None,
    solo_daily: bool | None = None,
    morning_post: bool | None = None,
    morning_channel: ChannelId | None = None,
    morning_hour: Range[int, 0, 23] | None = None,
    allow_channel: ChannelId | None = None,
    disallow_channel: ChannelId | None = None,
    all_channels: bool = False,
    reset: bool = False,
    vote: int | None = None,
) -> None:
    values = {name: value for name, value in locals().items() if name in OPTIONS}
    changes = Changes(values, allow_channel, disallow_channel, all_channels, reset)
    await _change(context, changes)


@button("set_up", Expect.PRIVATE)
async def set_up(context: Context) -> None:
    current = (await context.service.servers.settings(context.request, Changes(), context.obstacle_in)).settings
    places = ChannelsField(
        "channels", tr("Channels for games"), tr("Leave it empty to play anywhere."), chosen=current.channels
    )
    morning = ChoiceField(
        "morning",
        tr("Morning post"),
        tr("Each day: the table, and Play. It goes in a channel for games, or else this one."),
        choices=_HOURS,
        value=str(current.morning_hour) if current.morning_post else "off",
    )
    fields: tuple[Field, ...] = (
        *((places, morning) if context.request.server else ()),
        TextField(
            "time_zone",
            tr("Time zone"),
            # Translators: cities are known by their English names.
            tr("Its main city, such as Los Angeles, Kolkata or Berlin. The day turns at midnight there."),
            value=zones.label(current.time_zone),
        ),
        ChoiceField("style", OPTIONS["style"].description, choices=STYLES, value=current.style),
        Checkboxes("switches", tr("Options"), choices=_SWITCHES, ticked=[n for n in _SWITCHES if getattr(current, n)]),
    )
    await context.responder.open_form(Form(tr("Set up Absurdle"), save.press(), fields))


@form("set_up", Expect.PRIVATE)
async def save(
    context: Context,
    time_zone: str,
    style: list[str],
    switches: list[str],
    channels: Sequence[str] = (),
    morning: Sequence[str] = ("off",),
) -> None:
    values: dict[str, object] = {"style": style[0]} | {name: name in switches for name in _SWITCHES}
    values |= {"morning_post": False} if morning[0] == "off" else {"morning_hour": int(morning[0])}
    current = (await context.service.servers.settings(context.request, Changes(), context.obstacle_in)).settings
    values["vote"] = (current.vote or USUAL_ROUND) if "vote" in switches else 0
    warning = None
    try:
        values["time_zone"] = zones.find(time_zone)
    except BadOptions as refusal:  # a form cannot be handed back, so the rest of it is kept
        warning = sentences(tr("**The time zone is unchanged.**"), refusal.text, tr("The rest is saved."))
    changes = Changes(values, channels=tuple(map(int, channels)))
    await _change(context, changes, warning)


@button("language", Expect.PRIVATE)
async def switch_language(context: Context) -> None:
    assert context.press
    await _change(context, Changes({"language": context.press.word}))


async def _change(context: Context, changes: Changes, warning: Text | None = None) -> None:
    servers, request = context.service.servers, context.request
    saved = await servers.settings(request, changes, context.obstacle_in)
    current = saved.settings
    channel = current.morning_channel if current.morning_post else None
    if saved.refused_channel:
        warning = lines(warning, sentences(tr("**The morning post is unchanged.**"), _remedy(*saved.refused_channel)))
    elif channel and (obstacle := await servers.why_mornings_stopped(request) or context.obstacle_in(channel)):
        is_gone = obstacle is Obstacle.GONE
        remedy = tr("Set `morning_channel` to another.") if is_gone else _remedy(channel, obstacle)
        warning = lines(warning, _STOPPED[obstacle if is_gone else Obstacle.DENIED], remedy)
    await context.send(_page(current, warning, context.responder.place.language, request.at))


def _remedy(channel: int, obstacle: Obstacle) -> Text:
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


def _page(current: Settings, warning: Text | None, players_language: str | None, now: float) -> Message:
    values = {name: _in_words(name, getattr(current, name)) for name in OPTIONS}
    time = small(tr("It is {time} there now.", time=f"{current.local_time(now):%H:%M}"))
    values["time_zone"] = lines(zones.label(current.time_zone).replace("_", " "), time)
    rows = [as_is("`{}` {}", name, value) for name, value in values.items()]
    # Translators: games may be played in all channels.
    channels = as_is("`channels` {}", ", ".join(f"<#{channel}>" for channel in current.channels) or tr("all"))
    how = small(tr("Give `/absurdle settings` an option to change it. `reset` restores them all."))
    text = lines(warning, tr("**Absurdle settings**"), *rows, channels, sample(current.look), how)
    buttons = [set_up.button(tr("Set up"))]
    if players_language and players_language in LANGUAGES.keys() - {current.language}:
        label = tr("Switch to {language}", language=LANGUAGES[players_language])
        buttons.append(switch_language.button(label, word=players_language))
    return Message(text, True, tuple(buttons))


def _in_words(name: str, value: object) -> Text | str:
    if name == "morning_channel":
        # Translators: no channel.
        return f"<#{value}>" if value else tr("none")
    if isinstance(value, bool):
        return tr("on") if value else tr("off")
    return OPTIONS[name].choices.get(value) or str(value)
