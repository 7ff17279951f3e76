"""Filling in a modal, as Discord's client would."""

from __future__ import annotations

from collections.abc import Mapping

from .limits import units
from .protocol import LABEL, ROW, TEXT_DISPLAY, TEXT_INPUT, Json, walk


def submission(modal: Json, values: Mapping[str, str | list[object]] | str, *, check: bool) -> Json:
    """A modal submit's `data`. `values` is keyed by custom_id, and a field that is left out keeps what it shows.

    A bare string goes in the first field. A select, or a group of checkboxes, takes a list.
    """
    fields = [(row["type"], field) for row in modal["components"] for field in walk([row]) if "custom_id" in field]
    if isinstance(values, str):
        values = {fields[0][1]["custom_id"]: values}
    if unknown := values.keys() - {field["custom_id"] for _, field in fields}:
        raise KeyError(f"no such fields: {sorted(unknown)}")
    rows = [{"type": TEXT_DISPLAY, "id": 1} for row in modal["components"] if row["type"] == TEXT_DISPLAY]
    for holder, field in fields:
        fill = _typed if field["type"] == TEXT_INPUT else _picked
        filled = {"type": field["type"], "custom_id": field["custom_id"]} | fill(field, values, check)
        rows.append({"type": LABEL, "component": filled} if holder == LABEL else {"type": ROW, "components": [filled]})
    return {"custom_id": modal["custom_id"], "components": rows}


def _typed(box: Json, values: Mapping[str, object], check: bool) -> Json:
    value = values.get(box["custom_id"], box.get("value") or "")
    least, most = box.get("min_length") or 1, box.get("max_length") or 4000
    if check and (value or box.get("required", True)) and not least <= units(value) <= most:
        raise ValueError(f"{box['custom_id']} takes {least} to {most} characters")
    return {"value": value if box.get("style") == 2 else value.replace("\n", " ")}


def _picked(select: Json, values: Mapping[str, object], check: bool) -> Json:
    options = select.get("options", [])
    shown = [o["value"] for o in options if o.get("default")] + [d["id"] for d in select.get("default_values", [])]
    picked = [str(value) for value in values.get(select["custom_id"], shown)]
    in_range = select.get("min_values", 1) <= len(picked) <= select.get("max_values", 1)
    if check and not (in_range and (not options or set(picked) <= {option["value"] for option in options})):
        raise ValueError(f"{select['custom_id']} cannot take {picked}")
    return {"values": picked}
