"""The opponent that looks ahead."""

from bot.service.modes.base import BaseMode
from engine import Opponent


class Perfect(BaseMode):
    name = record_name = "perfect"
    pars = (6, 5, 5, 4, 3, 3, 3, 3)
    opponent = Opponent.PERFECT
