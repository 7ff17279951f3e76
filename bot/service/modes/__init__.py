"""The ways to play, one to a file. Every file here is imported, so a new one needs listing nowhere."""

import importlib
import pkgutil

from bot.service.modes.base import MODES

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")

__all__ = ["MODES"]
