"""What is said in a shared game from the day's opening."""

from bot.render.modes.base import Wording
from engine.text import Text, tr


class DailyWording(Wording, mode="daily"):
    def tags(self) -> list[Text | None]:
        return [tr("opening of {day}", day=self.match.day or ""), *super().tags()]
