"""Time zones as people type them. A stored zone is a name in the tz database, or an offset such as `UTC+5:30`."""

import re
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from engine.refusals import BadOptions
from engine.spelling import normalise
from engine.text import tr

_USUAL = ("UTC", "America/New_York", "America/Chicago", "America/Los_Angeles", "Europe/London", "Europe/Berlin")
_OFFSET = re.compile(r"(?:utc|gmt|ut)?([-+−–—])(\d\d?)(?:[:h.,]?([0-5]\d)|[.,](5))?h?")
_OFFSETS = range(-12 * 60, 14 * 60 + 1, 15)  # in minutes
_LONGEST = 64  # characters; no zone's name is half as long
# What people mean by each abbreviation. The tz database's own EST and MST have no summer time.
_ABBREVIATIONS = {
    "est edt et eastern": ["America/New_York"],
    "cdt ct central": ["America/Chicago"],
    "mst mdt mt mountain": ["America/Denver"],
    "pst pdt pt pacific": ["America/Los_Angeles"],
    "akst akdt": ["America/Anchorage"],
    "hst": ["Pacific/Honolulu"],
    "adt": ["America/Halifax"],
    "nst ndt": ["America/St_Johns"],
    "brt": ["America/Sao_Paulo"],
    "art": ["America/Argentina/Buenos_Aires"],
    "bst": ["Europe/London"],
    "west": ["Europe/Lisbon"],
    "cest mez mesz": ["Europe/Berlin"],
    "eest": ["Europe/Athens"],
    "msk": ["Europe/Moscow"],
    "wat": ["Africa/Lagos"],
    "cat": ["Africa/Maputo"],
    "eat": ["Africa/Nairobi"],
    "sast": ["Africa/Johannesburg"],
    "pkt": ["Asia/Karachi"],
    "wib": ["Asia/Jakarta"],
    "sgt": ["Asia/Singapore"],
    "hkt": ["Asia/Hong_Kong"],
    "pht": ["Asia/Manila"],
    "jst": ["Asia/Tokyo"],
    "kst": ["Asia/Seoul"],
    "awst": ["Australia/Perth"],
    "acst acdt": ["Australia/Adelaide"],
    "aest aedt aet": ["Australia/Sydney"],
    "nzst nzdt nzt": ["Pacific/Auckland"],
    "cst": ["America/Chicago", "America/Mexico_City", "America/Havana", "Asia/Shanghai"],
    "ist": ["Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"],
    "ast": ["America/Halifax", "America/Puerto_Rico", "Asia/Riyadh"],
}
_MEANINGS = {short: names for shorts, names in _ABBREVIATIONS.items() for short in shorts.split()}


def find(typed: str) -> str:
    """Return the zone to store for an offset, an abbreviation, a name or a city."""
    meanings = _meanings(_key(typed))
    if len(meanings) > 1:
        raise BadOptions(tr("That can mean several time zones. Give one of these: {zones}.", zones=_as_code(meanings)))
    if not meanings:
        raise BadOptions(
            tr("That is not a time zone that I know. Give its main city, such as Los Angeles, Kolkata or Berlin.")
        )
    return meanings[0]


def matching(typed: str, most: int) -> list[str]:
    """Return the suggestions for what has been typed so far. `find` reads each as the zone that it shows."""
    if not (key := _key(typed)):
        return list(_USUAL)
    found = [other for other in _names() if key in other and ("/" in other or other == "utc")]
    found.sort(key=lambda other: (not other.rpartition("/")[2].startswith(key), other))
    names = [*map(label, _meanings(key)), *(_names()[other] for other in found if not other.startswith("etc/"))]
    return list(dict.fromkeys(names))[:most]


@cache
def zone(stored: str) -> tzinfo:
    minutes = _minutes_east(stored.lower())
    return ZoneInfo(stored) if minutes is None else timezone(timedelta(minutes=minutes))


def label(stored: str) -> str:
    """Name a stored zone so that people and `find` read it rightly. Etc/GMT+2 is two hours *west*, so it is UTC-2."""
    if stored.startswith("Etc/GMT") or stored.lower() in _MEANINGS:
        offset = datetime.now(zone(stored)).utcoffset() or timedelta()
        return _offset_name(offset // timedelta(minutes=1))
    return stored


def _meanings(key: str) -> list[str]:
    if (minutes := _minutes_east(key.replace("_", ""))) is not None:
        return [_offset_name(minutes)] if minutes in _OFFSETS else []
    if short := _MEANINGS.get(re.sub(r"(_standard|_daylight)?_time$", "", key)):
        return short
    if key in _names():
        return [_names()[key]]
    cities = [name for other, name in _names().items() if other.endswith("/" + key)]
    current = [name for name in cities if name in _current_names()] or cities
    return list({_read(f"zoneinfo/{name}"): name for name in current}.values())


def _minutes_east(text: str) -> int | None:
    if not (found := _OFFSET.fullmatch(text.replace(".75", ":45"))):
        return None
    minutes = 60 * int(found[2]) + (30 if found[4] else int(found[3] or 0))
    return minutes if found[1] == "+" else -minutes


def _offset_name(minutes: int) -> str:
    hours, rest = divmod(abs(minutes), 60)
    return f"UTC{'+' if minutes > 0 else '-'}{hours}{f':{rest:02}' if rest else ''}" if minutes else "UTC"


def _as_code(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _key(text: str) -> str:
    return "_".join(normalise(text.strip()[:_LONGEST]).split())


@cache
def _names() -> dict[str, str]:
    return {name.lower(): name for name in _read("zones").decode().split()}


@cache
def _current_names() -> frozenset[str]:
    """The names in zone.tab. The database keeps others, such as America/Buenos_Aires, as old aliases."""
    rows = _read("zoneinfo/zone.tab").decode().splitlines()
    return frozenset(row.split("\t")[2] for row in rows if not row.startswith("#"))


def _read(name: str) -> bytes:
    return files("tzdata").joinpath(*name.split("/")).read_bytes()
