"""How the core reaches a feature without importing it: the feature is found by its folder, and registers itself."""

import importlib
import pkgutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


class Hooks(list[T]):
    """The functions that features have registered for one purpose. Use it as their decorator."""

    def __call__(self, hook: T) -> T:
        self.append(hook)
        return hook


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredData:
    """How some tables are downloaded, erased and purged. Making one registers it."""

    exports: Mapping[str, str] = field(default_factory=dict)  # the parts of a download, each a SELECT about :player
    erasures: Sequence[str] = ()  # statements that remove :player
    purges: Sequence[str] = ()  # statements that delete the rows of :scope, up to :most at a time if there are many
    stage: int = 1  # A purge takes low stages first, and an erasure takes them last. The games' stage is 0.

    def __post_init__(self) -> None:
        STORED_DATA.append(self)
        STORED_DATA.sort(key=lambda each: each.stage)


STORED_DATA: list[StoredData] = []


def load_features(*files: str) -> None:
    """Import the modules of these names from every feature that has them, so that they register what they offer."""
    for feature in pkgutil.iter_modules([str(Path(__file__).parents[1] / "features")]):
        for name in (f"bot.features.{feature.name}.{file}" for file in files):
            if find_spec(name):
                importlib.import_module(name)
