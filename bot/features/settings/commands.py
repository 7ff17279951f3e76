"""A server's settings: the command, its panel and the Set up form."""

import asyncio
from collections.abc import Sequence

from bot.chat.options import ChannelId, Choice, Length, PickedRole, Range, Role, autocomplete, choices, describe
from bot.chat.registry import Context, button, command, form
from bot.chat.responder import Expect
from bot.core.request import Obstacle
from bot.core.settings import LANGUAGES, OFFERS, Pace, Settings
from bot.features.settings import rules, zones
from bot.features.settings import view as render
from bot.features.settings.rules import MAX_CHANNELS, NO_SLOW_PACE, Changes
from bot.views.message import (
    Accent,
    Beside,
    Button,
    ChannelsField,
    Checkboxes,
    ChoiceField,
    Field,
    Form,
    Message,
    Picker,
    TextField,
    Tone,
    heading,
    lines,
    small,
)
from bot.views.phrases import sample
from engine.refusals import BadOptions
from engine.text import Text, as_is, sentences, tr

# The checkboxes on the Set up form.
_SWITCHES = {name: OFFERS[name].description for name in ("threads", "hints", "clean_words")}
_FOR_SERVERS = ("morning", "channels", "barred", "threads")  # name prefixes of the settings that a DM hides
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
    changes = Changes(values, allow_channel, disallow_channel, all_channels, reset)
    given = {name for name, value in values.items() if value is not None}
    given |= {"channels"} if allow_channel or disallow_channel or all_channels else set()
    group = next((number for number, (_, labels) in enumerate(render.GROUPS) if given & labels.keys()), 0)
    await _change(context, changes, group=group, pinged=morning_role)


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
        choices={"off": tr("Off")} | {str(hour): name for hour, name in render.HOURS.items()},
        value=str(current.morning_hour) if current.morning_post else "off",
    )
    switches = {name: label for name, label in _SWITCHES.items() if context.request.server or name not in _FOR_SERVERS}
    fields: tuple[Field, ...] = (
        ChoiceField("language", tr("Language"), choices=LANGUAGES, value=current.language),
        *((places, morning) if context.request.server else ()),
        _zone_box(current),
        Checkboxes("switches", tr("Options"), choices=switches, ticked=[n for n in switches if getattr(current, n)]),
    )
    await context.responder.open_form(Form(tr("Set up Absurdle"), save.press(), fields))


@form("set_up", Expect.PRIVATE)
async def save(
    context: Context,
    time_zone: str,
    switches: list[str],
    language: Sequence[str] = (),
    channels: Sequence[str] = (),
    morning: Sequence[str] = ("off",),
) -> None:
    values: dict[str, object] = {name: name in switches for name in _SWITCHES}
    values |= {"language": next(iter(language), None)}
    values |= {"morning_post": False} if morning[0] == "off" else {"morning_hour": int(morning[0])}
    warning = None
    try:
        values["time_zone"] = await asyncio.to_thread(zones.find, time_zone)
    except BadOptions as refusal:  # a form cannot be handed back, so the rest of it is kept
        warning = sentences(tr("**The time zone is unchanged.**"), refusal.text, tr("The rest is saved."))
    changes = Changes(values, channels=tuple(map(int, channels)))
    await _change(context, changes, warning, group=0)


@button("settings", Expect.IN_PLACE)
async def show_group(context: Context) -> None:
    await _change(context, Changes(), group=context.number)


@button("switch", Expect.IN_PLACE, of_match=False)
async def switch(context: Context) -> None:
    """The id holds the value that is wanted, so a second press, or a second manager's, changes nothing more."""
    await _change(context, Changes({context.word: bool(context.subject)}), group=context.number)


@button("pick", Expect.IN_PLACE)
async def pick(context: Context, picked: list[str | PickedRole]) -> None:
    name, role = context.word, next((each for each in picked if isinstance(each, PickedRole)), None)
    values = [int(each) if each.isdigit() else each for each in picked if isinstance(each, str)]
    if name == "channels":
        changes = Changes(channels=tuple(map(int, values)))
    elif name.endswith("_role"):  # @everyone, whose id is the server's, clears a role
        changes = Changes({name: role.id if role else context.request.server})
    else:
        changes = Changes({name: values[0]} if values else {"morning_post": False})  # only its channel can be cleared
    await _change(context, changes, group=context.number, pinged=role if name == "morning_role" else None)


@button("time_zone", Expect.PRIVATE)
async def ask_for_a_zone(context: Context) -> None:
    box = _zone_box(await _current(context))
    await context.responder.open_form(Form(tr("Time zone"), save_zone.press(0, context.number), (box,)))


@form("time_zone", Expect.IN_PLACE)
async def save_zone(context: Context, time_zone: str) -> None:
    await _change(context, Changes({"time_zone": time_zone}), group=context.number)


def _zone_box(current: Settings) -> TextField:
    about = tr("A city near you. The day turns at midnight there.")
    return TextField("time_zone", tr("Time zone"), about, value=current.time_zone)


async def _current(context: Context) -> Settings:
    return (await rules.change(context.app, context.request, Changes(), context.obstacle_in)).settings


async def _change(
    context: Context, changes: Changes, warning: Text | None = None, *, group: int, pinged: PickedRole | None = None
) -> None:
    """Save any changes, and show one group of the panel."""
    app, request, before = context.app, context.request, await _current(context)
    if (
        changes.values.get("pace") == Pace.SLOW
        and context.outbox.obstacle(context.responder.place) is Obstacle.NOT_INVITED
    ):
        raise BadOptions(NO_SLOW_PACE)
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
    name, labels = render.GROUPS[group]
    shown = [each for each in labels if request.server or not each.startswith(_FOR_SERVERS)]
    tiles = sample(current.look) if "style" in labels else None
    text = lines(heading(tr("Settings · {group}", group=name)), warning, render.changes(before, current), tiles)
    others = [show_group.button(other, number=to) for to, (other, _) in enumerate(render.GROUPS) if to != group]
    controls = tuple(_control(context, current, each, group) for each in shown)
    await context.show(
        Message(text, True, (*others, set_up.button(tr("Set up"))), accent=Accent.PAGE, controls=controls)
    )


def _control(context: Context, current: Settings, name: str, group: int) -> Button | Beside | Picker:
    value, label, press = getattr(current, name), render.GROUPS[group][1][name], pick.press(0, group, name)
    if isinstance(value, bool):
        state = as_is("{}: {}", label, tr("on") if value else tr("off"))
        return switch.button(state, int(not value), group, name, Tone.SUCCESS if value else Tone.SECONDARY)
    if name == "time_zone":
        clock = small(tr("It is {time} there now.", time=f"{current.local_time(context.request.at):%H:%M}"))
        return Beside(lines(render.line(current, name, label), clock), ask_for_a_zone.button(tr("Change"), 0, group))
    if name == "channels":
        label = sentences(as_is("{}.", label), tr("Leave it empty to play anywhere."))
        return Picker(label, press, "channels", value, MAX_CHANNELS)
    if name == "morning_channel":
        return Picker(label, press, "channels", [value] if value and current.morning_post else [])
    if name.endswith("_role"):
        return Picker(label, press, "roles", [value] if value else [])
    numbers = {"length": {each: str(each) for each in context.app.lists.lengths(current.language)}}
    numbers["morning_hour"] = render.HOURS
    return Picker(label, press, numbers.get(name) or OFFERS[name].choices, [value])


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
