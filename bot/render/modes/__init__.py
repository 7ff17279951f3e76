"""What the bot says in each mode. Every file here is imported, and registers its wording under its mode's name."""

import importlib
import pkgutil

from bot.render.modes.base import wording_of

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")

__all__ = ["wording_of"]
