"""The features, the core and SQLite, with no process, socket or discord.py client.

`LocalChat` is used like the loopback's `FakeDiscord`, and holds each message to the same limits. An interaction is over
when its call returns, and the clock moves only when the test moves it.
"""

import re
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import product

from bot.chat.delivery import translator_for
from bot.chat.dispatch import Dispatcher
from bot.chat.forms import filled_in, modal
from bot.chat.layout import button_rows, layout
from bot.chat.options import PickedRole, Upload, picked_in
from bot.chat.outbox import Edit, NotPosted
from bot.chat.registry import COMMANDS, CONNECTED, HOURLY, Target
from bot.chat.responder import Expect, Pressed
from bot.chat.scheduler import Scheduler
from bot.config import Config
from bot.core.app import App
from bot.core.hooks import load_features
from bot.core.request import Obstacle, Place, Request
from bot.core.servers import compare_servers
from bot.core.solver import SolverPool
from bot.core.wordlists import WordLists
from bot.views import markup
from bot.views.catalogues import translated, translator
from bot.views.message import SEPARATOR, Press
from engine.languages import codes, language_of
from tests.loopback import (
    ATTACH_FILES,
    MANAGE_GUILD,
    MANAGE_MESSAGES,
    READ_MESSAGE_HISTORY,
    SEND_MESSAGES,
    VIEW_CHANNEL,
    FakeDiscord,
    File,
    Followup,
    Message,
    Reply,
)
from tests.loopback.clock import Clock
from tests.loopback.interactions import TOKEN_LIFE
from tests.loopback.limits import check_message, check_modal
from tests.loopback.permissions import ADMINISTRATOR, MENTION_EVERYONE
from tests.loopback.places import FORUM
from tests.loopback.protocol import COMPONENTS_V2, DEFER_UPDATE, EPHEMERAL, MESSAGE, SUBMIT, UPDATE, user_json
from tests.refusal_log import recording_refusals, take_code

load_features("commands")
_START = 1_900_000_000.0
_AWKWARD_NAMES = ("🎉" * 32, "*" * 32)
_COMMAND_IDS = {path.split()[0]: 2**63 for path in COMMANDS}
_CAPITALS = {capital for code in codes() for capital in language_of(code).alphabet.capitals.values()}
_TILE_IDS = {markup.tile_name(*each): 2**63 for each in product(_CAPITALS, "012", "sc")}
_checked = set()


class StoppedClock(Clock):
    def __init__(self):
        self._at = _START

    def seconds(self):
        return self._at

    def set(self, when):
        self._at = when.timestamp()

    def advance(self, seconds):
        self._at += seconds


class LocalChat(FakeDiscord):
    """It is also the bot's `Outbox`."""

    def __init__(self):
        super().__init__(think=0, timeout=0, clock=StoppedClock())
        self.dispatcher = self.app = None
        self.lent = {}  # when each subject's token dies

    async def slash(self, path, options=None, *, check=True, **where):
        request, responder = self._receive({}, seat := self._places.seat(where))
        given = {name: self._option(name, value, seat) for name, value in (options or {}).items()}
        await self.dispatcher.command(request, responder, path, given)
        return responder.answered()

    async def _interact(self, event, seat, *, wait):
        request, responder = self._receive(event, seat)
        data, is_form = event["data"], event["type"] == SUBMIT
        if "target_id" in data:
            shown = Message(data["resolved"]["messages"][data["target_id"]])
            target = Target(
                shown.text, shown["author"].get("bot", False), [Press.read(each) for each in shown.buttons.values()]
            )
            await self.dispatcher.command(request, responder, data["name"], {"target": target})
        else:
            fields = filled_in(data) if is_form else picked_in(data)
            await self.dispatcher.press(request, responder, data["custom_id"], fields, is_form=is_form)
        return responder.answered()

    def _option(self, name, value, seat):
        if name.endswith("_role"):
            return PickedRole(value, value in seat.channel.guild.mentionable)
        return self._upload(value) if isinstance(value, File) else value

    def _upload(self, file):
        async def download():
            self.attachments.fetched.append(file.name)
            return file.data

        return Upload(file.name, len(file.data), download)

    async def payload(self, message, place, over_a_card=False):
        to = await translator_for(self.app, place, private=message.private)
        return _payload(message, place.may_attach, to, bool(over_a_card or message.accent))

    def _receive(self, event, seat):
        self.clock.advance(0.001)  # so that ids rise
        channel, id_ = seat.channel, self.clock.snowflake()
        may = seat.permissions if channel.guild else 0
        request = Request(
            id=int(id_),
            player=seat.user,
            channel=channel.id,
            at=self.clock.seconds(),
            server=channel.guild and channel.guild.id,
            parent=channel.parent and channel.parent.id,
            is_alone=seat.context == 1,
            moderator=bool(may & (MANAGE_MESSAGES | ADMINISTRATOR)),
            roles=frozenset(self.people.roles.get((channel.guild and channel.guild.id, seat.user), ())),
            manager=bool(may & (MANAGE_GUILD | ADMINISTRATOR)),
        )
        return request, _Responder(self, Reply(seat, event | {"id": id_}, 0, 0, 0))

    async def post(self, place, message, nonce):
        if self.obstacle(place) is Obstacle.GONE:
            raise NotPosted(Obstacle.GONE, is_certain=True)
        data, files = await self._to_post(message, place)
        return self._messages.create_once(self.channels[place.channel], data | {"nonce": nonce}, files).id

    async def _to_post(self, message, place, over_a_card=False):
        data, files = await self.payload(message, place, over_a_card)
        return data | {"allowed_mentions": {"roles": [message.pings]} if message.pings else {}}, files

    def prefers_token(self, subject, place):
        return self.lent.get(subject, 0) > self.clock.seconds() and bool(self.obstacle(place))

    async def follow_up(self, subject, place, message):
        return self._messages.create(self.channels[place.channel], *await self._to_post(message, place), {}).id

    async def edit(self, place, id_, message):
        if str(id_) not in self.messages:
            return Edit.GONE
        self._messages.edit(self.channels[place.channel], str(id_), *await self._to_post(message, place, True))
        return Edit.DONE

    async def find(self, place, message, since):
        heading = Message((await self.payload(message, place))[0]).text.partition("\n")[0]
        may_read = self.channels[place.channel].app_permissions & READ_MESSAGE_HISTORY
        return [each.id for each in self.public(place.channel) if each.text.startswith(heading)] if may_read else None

    async def roles(self, server, players, seconds):
        people = self.people
        return {
            each: None if (server, each) in people.departed else people.roles.get((server, each), ())
            for each in players
        }

    def may_ping_any_role(self, place):
        return bool(self.channels[place.channel].app_permissions & MENTION_EVERYONE)

    def obstacle(self, place):
        channel = self.channels.get(place.channel)
        if not channel or channel.deleted:
            return Obstacle.GONE
        faults = {
            Obstacle.NOT_INVITED: not channel.has_bot,
            Obstacle.FORUM: channel.kind == FORUM,
            Obstacle.HIDDEN: not channel.app_permissions & VIEW_CHANNEL,
            Obstacle.DENIED: not channel.app_permissions & SEND_MESSAGES,
        }
        return next((obstacle for obstacle, applies in faults.items() if applies), None)


class _Responder:
    def __init__(self, chat, reply):
        self._chat = chat
        self._messages, self._reply, self._channel = chat._messages, reply, (channel := reply.seat.channel)
        pressed = Message(reply.event.get("message", {}))
        self.pressed = Pressed(pressed.id, pressed.text, pressed.ephemeral) if pressed else None
        may_attach = bool(channel.app_permissions & ATTACH_FILES)
        self.place = Place(
            channel.id,
            channel.guild and channel.guild.id,
            channel.has_bot,
            may_attach,
            reply.seat.locale.partition("-")[0],
        )

    def begin(self, expect, waited):
        self._expect = expect

    def expect(self, expect):
        self._expect = expect

    @property
    def in_place(self):
        return self._expect is Expect.IN_PLACE and not self._reply.done.is_set()

    def close(self):
        pass

    def answered(self):
        assert self._reply.done.is_set(), "the application did not respond"
        self._reply.code = take_code(self._reply.id)
        return self._reply

    async def send(self, message):
        # Had it been slow, a private answer's command would have been shown in public, with its options.
        self._reply.would_defer_in_public = self._expect is Expect.PUBLIC
        data, files = await self._chat.payload(message, self.place)
        origin = {"interaction_metadata": {"user": user_json(self._reply.user)}}
        sent = self._messages.create(self._channel, data, files, origin)
        if self._reply.done.is_set():
            self._reply.followups.append(Followup(sent, files))
        else:
            self._finish(MESSAGE, sent, files)
        return None if sent.ephemeral else sent.id

    def explain_wait(self, text):
        raise AssertionError("Nothing compiles ahead in process, so nothing waits for it.")

    async def replace(self, message):
        assert self.in_place
        is_card = self._reply.event["message"]["flags"] & COMPONENTS_V2
        data, files = await self._chat.payload(message, self.place, is_card)
        self._finish(UPDATE, self._messages.edit(self._channel, self._reply.event["message"]["id"], data, files), files)

    async def acknowledge(self):
        assert self.in_place
        self._finish(DEFER_UPDATE, Message(), {})

    async def close_question(self):
        if self._reply.callback != UPDATE and not self._reply.modal:
            self._messages.edit(self._channel, self._reply.event["message"]["id"], {"components": []}, {})

    def lend_token(self, subject):
        self._chat.lent[subject] = self._chat.clock.seconds() + TOKEN_LIFE

    async def open_form(self, form):
        for language in translated():
            check_modal(modal(form, translator(language)).to_dict())
        self._reply.modal = modal(form, await translator_for(self._chat.app, self.place, private=True)).to_dict()
        self._finish(MESSAGE, Message(), {})

    async def open_thread(self, announcement, name):
        return None

    def _finish(self, kind, message, files):
        assert not self._reply.done.is_set(), "only a new message can follow the first answer"
        self._reply.callback = kind
        self._reply.finish(message, files)


def _payload(message, may_attach, to, is_card):
    """Tests see mentions and code spans. The first message of each shape is held to the limits in every language."""
    data = _data(message, may_attach, to, is_card)
    shape = re.sub(r"\d+|[A-Z]{4,}|[⬜🟨🟩🇦-🇿]", lambda found: "_" * len(found[0]), Message(data).text)
    if (shape := (re.sub(r"(?s)```.*```|`[A-Z_ ]+`", "", shape), len(message.buttons))) not in _checked:
        _checked.add(shape)
        for language in translated() - {to.language}:
            _data(message, may_attach, translator(language), is_card)
    if not data["attachments"]:
        return data, {}
    file = message.attachment
    return data, {file.name: file.make({player: f"user{player}" for player in file.players}, to)}


def _data(message, may_attach, to, is_card):
    """The limits are also checked with the longest names and ids in place."""
    file = message.attachment
    text = (file.text_without if file and file.text_without and not may_attach else message.text).say(to)
    attached = [{"id": 0, "filename": file.name, "description": file.alt.say(to)}] if file and may_attach else []
    for name in _AWKWARD_NAMES:
        known = markup.Known(dict.fromkeys(markup.mentioned(text), name), _COMMAND_IDS, _TILE_IDS)
        check_message(
            {"content": markup.finish(text, known), "flags": 0, "embeds": [], "components": [], "attachments": []}
        )
    text = markup.finish(text, markup.Known())
    view = layout(message, text, to, has_file=bool(attached)) if is_card else button_rows(message, to)
    data = {
        "content": "" if is_card else text,
        "components": view.to_components() if view else [],
        "attachments": attached,
    }
    data |= {"flags": EPHEMERAL * message.private | COMPONENTS_V2 * is_card, "allowed_mentions": {}}
    check_message(data | {"embeds": []})
    assert SEPARATOR not in Message(data).text
    return data


class LocalBot:
    """Stands where a `BotProcess` would."""

    def __init__(self, folder, settings):
        self.fake, self.folder = LocalChat(), folder
        self.settings = {"ABSURDLE_DB": folder / "absurdle.db", "ABSURDLE_COMMANDS_PER_MINUTE": 10**6}
        self.settings |= {"ABSURDLE_SOLVER_SECONDS_PER_MINUTE": 10**6} | settings
        self._running = AsyncExitStack()

    async def tick(self, seconds=0):
        """Let time pass, and then do all that is due."""
        self.fake.clock.advance(seconds)
        while await self.scheduler.tick():
            await self.scheduler.finish()

    async def clean_up(self, present, is_ours):
        await compare_servers(self.app, present, is_ours)
        for hook in HOURLY:
            await hook(self.app, is_ours)

    async def stop(self):
        await self._running.aclose()

    async def restart(self):
        """Nothing but the database is kept."""
        await self.stop()
        self.fake.lent.clear()
        config = Config.model_validate({name: str(value) for name, value in self.settings.items()})
        solver = SolverPool(config.solver_seconds_per_minute)
        opening = App.open(config.db, WordLists(config.words), solver, self.fake.clock.seconds, config.backups)
        self.app = await self._running.enter_async_context(opening)
        self.scheduler = Scheduler(self.app, self.fake, lambda: ([0], 1))
        self.fake.app = self.app
        self.fake.dispatcher = Dispatcher(self.app, self.fake, config.commands_per_minute)
        for hook in CONNECTED:
            await hook(self.app, lambda server: True)


@asynccontextmanager
async def local_bot(folder, settings=None):
    bot = LocalBot(folder, settings or {})
    with recording_refusals():
        await bot.restart()
        try:
            yield bot
        finally:
            await bot.stop()
