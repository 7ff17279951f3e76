"""The rows of buttons that belong to a match. Each feature adds its buttons to them."""

from collections.abc import Callable
from typing import NamedTuple

from bot.chat.routing.registry import Action
from bot.render.message import Button, Press, Tone
from bot.service.model.match import MatchView
from engine.text import Text


class _Entry(NamedTuple):
    place: int
    label: Text
    action: Action
    tone: Tone
    when: Callable[[MatchView], object] | None


class Menu:
    def __init__(self) -> None:
        self._entries: list[_Entry] = []

    def offers(
        self, label: Text, place: int, tone: Tone = Tone.SECONDARY, when: Callable[[MatchView], object] | None = None
    ) -> Callable[[Action], Action]:
        """Put a button on this menu, for the matches that satisfy `when`. Buttons are sorted by `place`."""

        def add(action: Action) -> Action:
            self._entries.append(_Entry(place, label, action, tone, when))
            self._entries.sort(key=lambda entry: entry.place)
            return action

        return add

    def buttons(self, view: MatchView, seen: int | None = None) -> tuple[Button, ...]:
        """Make the buttons. Each one's id holds the newest turn that whoever presses it has seen."""
        id_, turn = view.match.id, view.match.newest_turn if seen is None else seen
        offered = (entry for entry in self._entries if entry.when is None or entry.when(view))
        return tuple(Button(each.label, Press(each.action.name, id_, turn), each.tone) for each in offered)


def is_private(view: MatchView) -> bool:
    return view.match.is_private


def is_new(view: MatchView) -> bool:
    return not view.match.has_guesses


def has_hints(view: MatchView) -> bool:
    return view.settings.hints and view.match.mode.offers_hints


OPEN_BOARD, FINISHED_BOARD, MORE = Menu(), Menu(), Menu()
