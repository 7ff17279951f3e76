"""A server's settings: the command, its page and the Set up form."""

import asyncio
from collections.abc import Sequence

from bot.chat.options import ChannelId, Choice, Length, PickedRole, Range, Role, autocomplete, choices, describe
from bot.chat.registry import Context, button, command, form
from bot.chat.responder import Expect
from bot.core.request import Obstacle
from bot.core.settings import LANGUAGES, OFFERS, PALETTES, STYLES, Choices, Pace, Settings
from bot.features.settings import rules, zones
from bot.features.settings import view as render
from bot.features.settings.rules import NO_SLOW_PACE, Changes
from bot.views.message import ChannelsField, Checkboxes, ChoiceField, Field, Form, Message, TextField, lines
from engine.refusals import BadOptions
from engine.text import Text, sentences, tr

# The checkboxes on the Set up form.
_SWITCHES = {name: OFFERS[name].description for name in ("threads", "hints", "clean_words")}
_HOURS: Choices = {"off": tr("Off")} | {str(hour): f"{hour:02}:00" for hour in range(24)}
_STOPPED = {
    Obstacle.GONE: tr("**The morning post has stopped:** its channel is gone."),
    Obstacle.DENIED: tr("**The morning post has stopped:** I may not post in its channel."),
}


async def _time_zones(interaction: object, typed: str) -> list[Choice[str]]:
    return [Choice(name=name, value=zone) for name, zone in await asyncio.to_thread(zones.matching, typed, 25)]


@command("absurdle settings", tr("See or change this server's settings (needs Manage Server)"), Expect.PRIVATE)
@describe(
    allow_channel=tr("Add a channel to those where the game may be played"),
    disallow_channel=tr("Take a channel off that list"),
    all_channels=tr("Empty the list, so that the game may be played anywhere"),
    reset=tr("Restore every default"),
)
@autocomplete(time_zone=_time_zones)
@describe(**{name: option.description for name, option in OFFERS.items()})
@choices(**{name: option.choices for name, option in OFFERS.items() if option.choices})
async def settings(
    context: Context,
    language: str | None = None,
    length: Length | None = None,
    opponent: str | None = None,
    hard: bool | None = None,
    style: str | None = None,
    palette: str | None = None,
    hints: bool | None = None,
    pace: str | None = None,
    shrink_boards: bool | None = None,
    threads: bool | None = None,
    time_zone: str | None = None,
    morning_post: bool | None = None,
    morning_channel: ChannelId | None = None,
    morning_hour: Range[int, 0, 23] | None = None,
    allow_channel: ChannelId | None = None,
    disallow_channel: ChannelId | None = None,
    all_channels: bool = False,
    reset: bool = False,
    clean_words: bool | None = None,
    barred_role: Role | None = None,
    morning_role: Role | None = None,
) -> None:
    values = {name: value for name, value in locals().items() if name in OFFERS}
    values |= {name: value.id for name, value in values.items() if isinstance(value, PickedRole)}
    if pace == Pace.SLOW and context.outbox.obstacle(context.responder.place) is Obstacle.NOT_INVITED:
        raise BadOptions(NO_SLOW_PACE)
    changes = Changes(values, allow_channel, disallow_channel, all_channels, reset)
    await _change(context, changes, pinged=morning_role)


@button("set_up", Expect.PRIVATE)
async def set_up(context: Context) -> None:
    current = await _current(context)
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
        ChoiceField("language", tr("Language"), choices=LANGUAGES, value=current.language),
        *((places, morning) if context.request.server else (_style_field(current),)),
        TextField(
            "time_zone",
            tr("Time zone"),
            tr("A city near you. The day turns at midnight there."),
            value=current.time_zone,
        ),
        Checkboxes("switches", tr("Options"), choices=_SWITCHES, ticked=[n for n in _SWITCHES if getattr(current, n)]),
    )
    await context.responder.open_form(Form(tr("Set up Absurdle"), save.press(), fields))


@form("set_up", Expect.PRIVATE)
async def save(
    context: Context,
    time_zone: str,
    switches: list[str],
    language: Sequence[str] = (),
    style: Sequence[str] = (),
    channels: Sequence[str] = (),
    morning: Sequence[str] = ("off",),
) -> None:
    values: dict[str, object] = {name: name in switches for name in _SWITCHES}
    values |= {"language": next(iter(language), None), "style": next(iter(style), None)}
    values |= {"morning_post": False} if morning[0] == "off" else {"morning_hour": int(morning[0])}
    current = await _current(context)
    warning = None
    try:
        values["time_zone"] = await asyncio.to_thread(zones.find, time_zone)
    except BadOptions as refusal:  # a form cannot be handed back, so the rest of it is kept
        warning = sentences(tr("**The time zone is unchanged.**"), refusal.text, tr("The rest is saved."))
    changes = Changes(values, channels=tuple(map(int, channels)))
    await _change(context, changes, warning, before=current)


@button("style", Expect.PRIVATE)
async def choose_style(context: Context) -> None:
    """A form holds five fields, so a server's board style has a form of its own."""
    current = await _current(context)
    palette = ChoiceField("palette", OFFERS["palette"].description, choices=PALETTES, value=current.palette)
    await context.responder.open_form(Form(tr("Board style"), save_style.press(), (_style_field(current), palette)))


@form("style", Expect.PRIVATE)
async def save_style(context: Context, style: list[str], palette: list[str]) -> None:
    current = await _current(context)
    await _change(context, Changes({"style": style[0], "palette": palette[0]}), before=current)


@button("settings", Expect.PRIVATE)
async def show_all(context: Context) -> None:
    await _change(context, Changes())


async def _current(context: Context) -> Settings:
    return (await rules.change(context.app, context.request, Changes(), context.obstacle_in)).settings


def _style_field(current: Settings) -> ChoiceField:
    return ChoiceField("style", OFFERS["style"].description, choices=STYLES, value=current.style)


async def _change(
    context: Context,
    changes: Changes,
    warning: Text | None = None,
    before: Settings | None = None,
    pinged: PickedRole | None = None,
) -> None:
    """Save any changes. Answer with the whole page, or after a form, with what differs from `before`."""
    app, request = context.app, context.request
    saved = await rules.change(app, request, changes, context.obstacle_in)
    current = saved.settings
    channel = current.morning_channel if current.morning_post else None
    if saved.refused_channel:
        warning = lines(
            warning, sentences(tr("**The morning post is unchanged.**"), render.remedy(*saved.refused_channel))
        )
    elif channel and (obstacle := await rules.why_mornings_stopped(app, request.scope) or context.obstacle_in(channel)):
        is_gone = obstacle is Obstacle.GONE
        remedy = tr("Set `morning_channel` to another.") if is_gone else render.remedy(channel, obstacle)
        warning = lines(warning, _STOPPED[obstacle if is_gone else Obstacle.DENIED], remedy)
    if pinged and current.morning_role:
        warning = lines(warning, _why_no_ping(context, pinged, channel))
    text = render.changes(before, current, request.at) if before else render.page(current, request.at)
    buttons = [
        show_all.button(tr("All settings")) if before else set_up.button(tr("Set up")),
        choose_style.button(tr("Board style")),
    ]
    await context.send(Message(lines(warning, text), True, tuple(buttons)))


def _why_no_ping(context: Context, role: PickedRole, channel: int | None) -> Text:
    place = context.responder.place._replace(channel=channel or context.request.channel)
    not_allowed = tr(
        "**I cannot ping {role} yet.** In that role's settings, turn on “Allow anyone to @mention this role”.",
        role=f"<@&{role.id}>",
    )
    return lines(
        None if role.is_mentionable or context.outbox.may_ping_any_role(place) else not_allowed,
        None if channel else tr("**The morning post is off**, so nobody is pinged. Set `morning_post` to turn it on."),
    )
