"""Filling in a modal, as Discord's client would."""

from __future__ import annotations

from collections.abc import Mapping

from .limits import units
from .protocol import LABEL, ROW, TEXT_INPUT, Json, walk


def submission(modal: Json, values: Mapping[str, str] | str, *, check: bool) -> Json:
    """A modal submit's `data`. `values` is keyed by custom_id; a bare string goes in the first text input."""
    boxes = [(row["type"], box) for row in modal["components"] for box in walk([row]) if box["type"] == TEXT_INPUT]
    if isinstance(values, str):
        values = {boxes[0][1]["custom_id"]: values}
    if unknown := values.keys() - {box["custom_id"] for _, box in boxes}:
        raise KeyError(f"no such text inputs: {sorted(unknown)}")
    rows = []
    for holder, box in boxes:
        value = values.get(box["custom_id"], box.get("value") or "")
        least, most = box.get("min_length") or 1, box.get("max_length") or 4000
        if check and (value or box.get("required", True)) and not least <= units(value) <= most:
            raise ValueError(f"{box['custom_id']} takes {least} to {most} characters")
        filled = {"type": TEXT_INPUT, "custom_id": box["custom_id"], "value": value}
        rows.append({"type": LABEL, "component": filled} if holder == LABEL else {"type": ROW, "components": [filled]})
    return {"custom_id": modal["custom_id"], "components": rows}
