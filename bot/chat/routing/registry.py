"""The decorators with which a feature declares its commands, buttons and forms.

Buttons and forms are routed from the raw interaction, by id. discord.py's views and modals live in memory, so a form
that is open during a restart would get no answer, and a view that times out can unregister others.

Scripts and posted messages hold these names. Add new ones, and never rename.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from bot.chat.sending.responder import Expect
from bot.render.message import Button, Message, Press, Tone
from engine import Refusal
from engine.text import Text

Handler = Callable[..., Awaitable[object]]  # takes a `Context`, then a command's options or a form's fields by name
CONFIRMED = "sure"  # in a button's id: its player has been told the cost
H = TypeVar("H", bound=Handler)
R = TypeVar("R", bound=Refusal)
T = TypeVar("T")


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


COMMANDS: dict[str, Command] = {}
BUTTONS: dict[str, Action] = {}
FORMS: dict[str, Action] = {}
REFUSALS: dict[type[Refusal], Callable[[Any], Message]] = {}


def command(
    path: str, description: Text, expect: Expect = Expect.PUBLIC, private_with: tuple[str, ...] = ()
) -> Callable[[H], H]:
    """Declare a slash command, whose options are the handler's parameters. Any of `private_with` makes it private."""

    def register(handler: H) -> H:
        _add(COMMANDS, path, Command(description, handler, expect, private_with))
        return handler

    return register


def button(
    name: str, expect: Expect = Expect.PUBLIC, *, focuses: bool = False, of_match: bool = True
) -> Callable[[Handler], Action]:
    return lambda handler: _add(BUTTONS, name, Action(name, handler, expect, focuses, of_match))


def form(name: str, expect: Expect = Expect.PUBLIC, *, focuses: bool = False) -> Callable[[Handler], Action]:
    return lambda handler: _add(FORMS, name, Action(name, handler, expect, focuses))


def refusal(kind: type[Refusal]) -> Callable[[Callable[[R], Message]], Callable[[R], Message]]:
    """Declare the answer to a refusal that needs more than its sentence, such as a button."""
    return lambda answer: _add(REFUSALS, kind, answer)


def _add(table: dict[Any, Any], name: object, entry: T) -> T:
    if table.setdefault(name, entry) is not entry:
        raise ValueError(f"{name} is declared twice")
    return entry
