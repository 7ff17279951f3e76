"""Time zones by name, as people type them."""

from functools import cache
from importlib.resources import files

from engine.refusals import BadOptions
from engine.spelling import normalise
from engine.text import tr

_USUAL = ("UTC", "America/New_York", "America/Chicago", "America/Los_Angeles", "Europe/London", "Europe/Berlin")


def find(typed: str) -> str:
    """The zone with this name, or the only one with this city."""
    key = _key(typed)
    if key in _zones():
        return _zones()[key]
    cities = [name for other, name in _zones().items() if other.endswith("/" + key)]
    if len(cities) != 1:
        raise BadOptions(
            tr("That is not a time zone that I know. Give its main city, such as Los Angeles, Kolkata or Berlin.")
        )
    return cities[0]


def matching(typed: str, most: int) -> list[str]:
    key = _key(typed)
    if not key:
        return list(_USUAL)
    found = [other for other in _zones() if key in other]
    found.sort(key=lambda other: (not other.rpartition("/")[2].startswith(key), other))
    return [_zones()[other] for other in found[:most]]


def _key(text: str) -> str:
    return "_".join(normalise(text).split())


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in files("tzdata").joinpath("zones").read_text("ascii").split()}
