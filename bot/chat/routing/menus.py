"""The rows of buttons that belong to a match. A feature puts its own button on one."""

from collections.abc import Callable
from typing import NamedTuple

from bot.chat.routing.registry import Action
from bot.render.message import Button, Tone
from bot.service.model.match import MatchView
from engine.text import Text


class _Entry(NamedTuple):
    place: int
    label: Text
    action: Action
    tone: Tone
    when: Callable[[MatchView], object]


class Menu:
    def __init__(self) -> None:
        self._entries: list[_Entry] = []

    def offers(
        self, label: Text, place: int, tone: Tone = Tone.SECONDARY, when: Callable[[MatchView], object] = lambda _: True
    ) -> Callable[[Action], Action]:
        """Buttons stand in the order of their `place`."""

        def add(action: Action) -> Action:
            self._entries.append(_Entry(place, label, action, tone, when))
            self._entries.sort(key=lambda entry: entry.place)
            return action

        return add

    def buttons(self, view: MatchView, seen: int | None = None) -> tuple[Button, ...]:
        """Each carries the newest turn that its presser has seen."""
        match = view.match
        turn = match.newest_turn if seen is None else seen
        return tuple(e.action.button(e.label, match.id, turn, tone=e.tone) for e in self._entries if e.when(view))


OPEN_BOARD, FINISHED_BOARD, MORE = Menu(), Menu(), Menu()
