"""How a feature declares its commands, buttons and forms.

Buttons and forms are routed from the raw interaction, by id. discord.py's own views and modals live in memory: a form
that is open during a restart would get no answer, and a view that times out can unregister others.

Names are a promise, since scripts and posted messages hold them: add to them, and never rename.
"""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from bot.chat.sending.responder import Expect
from bot.render.message import Button, Message, Press, Tone
from engine import Refusal
from engine.text import Text

if TYPE_CHECKING:
    from bot.chat.live.scheduler import Scheduler
    from bot.chat.routing.context import Context

Handler = Callable[..., Awaitable[object]]  # takes a `Context`, then a command's options or a form's fields by name
Job = Callable[["Scheduler"], Awaitable[None]]
CONFIRMED = "sure"  # in a button's id: its player has been told what it will cost
H = TypeVar("H", bound=Handler)
R = TypeVar("R", bound=Refusal)
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Command:
    description: Text
    handler: Handler
    expect: Expect
    private_with: tuple[str, ...]

    def expects(self, options: Mapping[str, object]) -> Expect:
        given = {name for name, value in options.items() if value is not None and value is not False}
        return Expect.PRIVATE if given.intersection(self.private_with) else self.expect


@dataclass(frozen=True, slots=True)
class Action:
    """A kind of button, or of form."""

    name: str
    handler: Handler
    expect: Expect
    focuses: bool = False  # whether pressing it sends the player's commands to its match

    def press(self, game: int = 0, number: int = 0, word: str = "") -> Press:
        return Press(self.name, game, number, word)

    def button(
        self, label: Text, game: int = 0, number: int = 0, word: str = "", tone: Tone = Tone.SECONDARY
    ) -> Button:
        return Button(label, self.press(game, number, word), tone)


COMMANDS: dict[str, Command] = {}
BUTTONS: dict[str, Action] = {}
FORMS: dict[str, Action] = {}
REFUSALS: dict[type[Refusal], Callable[[Any], Message]] = {}
JOBS: list[Job] = []


def command(
    path: str, description: Text, expect: Expect = Expect.PUBLIC, private_with: tuple[str, ...] = ()
) -> Callable[[H], H]:
    """A slash command, whose options are the handler's parameters. Those in `private_with` make its answer private."""

    def register(handler: H) -> H:
        _add(COMMANDS, path, Command(description, handler, expect, private_with))
        return handler

    return register


def button(
    name: str, expect: Expect = Expect.PUBLIC, *, focuses: bool = False
) -> Callable[[Callable[["Context"], Awaitable[object]]], Action]:
    return lambda handler: _add(BUTTONS, name, Action(name, handler, expect, focuses))


def form(name: str, expect: Expect = Expect.PUBLIC, *, focuses: bool = False) -> Callable[[Handler], Action]:
    return lambda handler: _add(FORMS, name, Action(name, handler, expect, focuses))


def refusal(kind: type[Refusal]) -> Callable[[Callable[[R], Message]], Callable[[R], Message]]:
    """For a refusal that is answered with more than its sentence."""
    return lambda answer: _add(REFUSALS, kind, answer)


def job(look_for_work: Job) -> Job:
    """It is called at every tick of the `Scheduler`."""
    JOBS.append(look_for_work)
    return look_for_work


def _add(table: dict[Any, Any], name: object, entry: T) -> T:
    if table.setdefault(name, entry) is not entry:
        raise ValueError(f"{name} is declared twice")
    return entry
