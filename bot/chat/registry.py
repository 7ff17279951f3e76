"""The decorators with which a feature declares its commands, buttons and forms, and what their handlers are given.

Buttons and forms are routed from the raw interaction, by id. discord.py's views and modals live in memory, so a form
that is open during a restart would get no answer, and a view that times out can unregister others.

Scripts and posted messages hold these names. Add new ones, and never rename.
"""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from bot.chat.outbox import Outbox
from bot.chat.responder import Expect, Responder
from bot.core.app import App
from bot.core.hooks import Hooks
from bot.core.refusals import UNCHANGED
from bot.core.request import Obstacle, Place, Request
from bot.views.markup import mention
from bot.views.message import Button, Message, Press, Tone
from engine import Refusal
from engine.text import Text, tr

Handler = Callable[..., Awaitable[object]]  # takes a `Context`, then a command's options or a form's fields by name
CONFIRMED = "sure"  # in a button's id: its player has been told the cost
H = TypeVar("H", bound=Handler)
R = TypeVar("R", bound=Refusal)
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Context:
    request: Request
    responder: Responder
    app: App
    outbox: Outbox
    expect: Expect  # as the feature declared it
    press: Press | None = None  # None for a command
    options: Mapping[str, Any] = field(default_factory=dict)  # a command's, for a wrapper to read

    @property
    def seen(self) -> int | None:
        """The newest turn on the message whose button was pressed."""
        return self.press.number if self.press else None

    @property
    def number(self) -> int:
        """The number in the id of the pressed button, such as a page."""
        return self.press.number if self.press else 0

    @property
    def word(self) -> str:
        """The word in the id of the pressed button."""
        return self.press.word if self.press else ""

    @property
    def who(self) -> Text | str:
        return mention(self.request.player)

    def obstacle_in(self, channel: int) -> Obstacle | None:
        """Return what keeps the bot from posting by itself in a channel of this server."""
        return self.outbox.obstacle(Place(channel, self.request.server))

    @property
    def subject(self) -> int:
        """The id that the pressed button is about."""
        return self.press.subject if self.press else 0

    def expect_match(self, *, private: bool) -> None:
        """Have a slow answer deferred as privately as its match."""
        self.expect_private() if private else self.responder.expect(Expect.PUBLIC)

    def expect_private(self) -> None:
        """Answer in private, in place of the pressed message if that is private too."""
        in_place = self.responder.pressed and self.responder.pressed.is_private
        self.responder.expect(Expect.IN_PLACE if in_place else Expect.PRIVATE)

    async def send(self, message: Message) -> int | None:
        return await self.responder.send(message)

    async def show(self, message: Message) -> None:
        """Replace the pressed message if the answer is expected in place, or else send a new one."""
        await (self.replace if self.responder.in_place else self.send)(message)

    async def replace(self, message: Message) -> None:
        await self.responder.replace(message)


@dataclass(frozen=True, slots=True)
class Command:
    description: Text
    handler: Handler
    expect: Expect
    private_with: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Action:
    """A kind of button, or of form."""

    name: str
    handler: Handler
    expect: Expect
    focuses: bool = False  # whether pressing it sends the player's later commands to its match
    of_match: bool = True  # whether the subject in its id is a match, and not a race or an upload

    def press(self, subject: int = 0, number: int = 0, word: str = "") -> Press:
        return Press(self.name, subject, number, word)

    def button(
        self, label: Text, subject: int = 0, number: int = 0, word: str = "", tone: Tone = Tone.SECONDARY
    ) -> Button:
        return Button(label, self.press(subject, number, word), tone)

    def paging(self, subject: int, page: int, pages: range) -> tuple[Button, ...]:
        steps = ((tr("Earlier"), page - 1), (tr("Later"), page + 1))
        return tuple(self.button(label, subject, to) for label, to in steps if to in pages)


class Target(NamedTuple):
    """The message that a message command was used on."""

    text: str
    is_ours: bool
    presses: Sequence[Press]  # of its buttons


MESSAGE_COMMANDS: dict[str, Command] = {}  # by name, which is their `description`
COMMANDS: dict[str, Command] = {}
BUTTONS: dict[str, Action] = {}
FORMS: dict[str, Action] = {}
REFUSALS: dict[type[Refusal], Callable[[Any], Message]] = {}


WRAPPERS: dict[str, list[Handler]] = defaultdict(list)

BEFORE: Hooks[Callable[[Context], Awaitable[None]]] = Hooks()  # run before every handler
# These are given a test of whether a server is on the shards concerned.
CONNECTED: Hooks[Callable[[App, Callable[[int], bool]], Awaitable[None]]] = Hooks()  # before shards are served
HOURLY: Hooks[Callable[[App, Callable[[int], bool]], Awaitable[None]]] = Hooks()
WELCOME: Hooks[Callable[[], Message]] = Hooks()  # for a server that has just invited the bot


def command(
    path: str, description: Text, expect: Expect = Expect.PUBLIC, private_with: tuple[str, ...] = ()
) -> Callable[[H], H]:
    """Declare a slash command, whose options are the handler's parameters. Any of `private_with` makes it private."""

    def register(handler: H) -> H:
        _add(COMMANDS, path, Command(description, handler, expect, private_with))
        return handler

    return register


def message_command(name: Text) -> Callable[[Handler], Command]:
    """Declare a command under Apps on any message. It answers in private, and its handler is given `target`."""
    return lambda handler: _add(MESSAGE_COMMANDS, str(name), Command(name, handler, Expect.PRIVATE, ()))


def button(
    name: str, expect: Expect = Expect.PUBLIC, *, focuses: bool = False, of_match: bool = True
) -> Callable[[Handler], Action]:
    return lambda handler: _add(BUTTONS, name, Action(name, handler, expect, focuses, of_match))


def form(name: str, expect: Expect = Expect.PUBLIC, *, focuses: bool = False) -> Callable[[Handler], Action]:
    return lambda handler: _add(FORMS, name, Action(name, handler, expect, focuses))


def around(name: str) -> Callable[[H], H]:
    """Wrap another feature's "/command" or button. The wrapper is given the context and the handler to call."""
    return lambda wrapper: WRAPPERS[name].append(wrapper) or wrapper  # type: ignore[func-returns-value]


def refusal(kind: type[Refusal]) -> Callable[[Callable[[R], Message]], Callable[[R], Message]]:
    """Declare the answer to a refusal that needs more than its sentence, such as a button."""
    return lambda answer: _add(REFUSALS, kind, answer)


def _add(table: dict[Any, Any], name: object, entry: T) -> T:
    if table.setdefault(name, entry) is not entry:
        raise ValueError(f"{name} is declared twice")
    return entry


@button("cancel", Expect.IN_PLACE)
async def cancel(context: Context) -> None:
    await context.replace(Message(UNCHANGED, private=True))
