"""A match, to and from its row in `games`."""

import json
from collections.abc import Sequence
from datetime import date
from typing import Any

from bot.store.values import Entrant, Key, Payout, PlayedTurn, SavedMatch, Unranked

# Each field that has a column to itself, and that column.
_COLUMNS = {
    "id": "id",
    "scope": "scope_id",
    "starter": "starter_id",
    "mode_name": "mode",
    "lexicon_id": "lexicon_id",
    "length": "length",
    "opponent": "opponent",
    "hard": "hard",
    "seed": "seed",
    "seed_typed": "seed_typed",
    "target": "target",
    "day": "day",
    "par": "par",
    "par_proved": "par_proved",
    "given": "given",
    "pace": "pace",
    "closes_at": "closes_at",
    "due_at": "due_at",
    "started_at": "started_at",
    "active_at": "active_at",
    "revision": "revision",
    "outcome": "outcome",
    "assisted": "assisted",
    "hinted_turn": "hinted_turn",
    "hint_step": "hint_step",
}
_FLAGS = ("hard", "seed_typed", "par_proved", "assisted")
TURN_COLUMNS = (
    "id",
    "guess",
    "marks",
    "remaining",
    "proved",
    "passed_over",
    "player_id",
    "played_at",
    "sharers",
    "entries",
)

# What `read_match` takes, selected from `games AS g`.
_MATCH = f"""
    {", ".join(f"g.{column}" for column in _COLUMNS.values())}, g.channel_id, g.owner_id, g.round_id,
    (SELECT unranked_for FROM results WHERE game_id = g.id),
    (SELECT json_group_array(json_array(player_id, coalesce(gained, points))) FROM shares INDEXED BY shares_by_game
      WHERE game_id = g.id AND scope_id = g.scope_id AND points > 0),
    (SELECT json_group_array(json_array({", ".join(TURN_COLUMNS)})) FROM turns WHERE game_id = g.id AND +undone = 0),
    (SELECT json_group_array(json_array(kind, player_id)) FROM requests WHERE game_id = g.id),
    (SELECT json_group_array(json_array(kind, message_id)) FROM prompts WHERE game_id = g.id),
    (SELECT json_group_array(id) FROM turns WHERE game_id = g.id AND undone),
    (SELECT json_group_array(json_array(player_id, moved_at, merit, words, helped)) FROM ({{}}))
"""
_ENTRANTS = "SELECT * FROM entrants WHERE game_id = g.id"
MATCH = _MATCH.format(_ENTRANTS)
# This costs the same in a crowd of any size. It has the entrants who tell whether a guess must wait.
LIGHT_MATCH = _MATCH.format(f"{_ENTRANTS} AND has_entered = 0 ORDER BY moved_at DESC LIMIT 3")


def read_match(row: Sequence[Any]) -> SavedMatch:
    *columns, channel, owner, round_, unranked, gains, turns, asks, prompts, undone, entrants = row
    fields = dict(zip(_COLUMNS, columns, strict=True))
    fields |= {name: bool(fields[name]) for name in _FLAGS}
    fields["day"] = fields["day"] and date.fromisoformat(fields["day"])
    return SavedMatch(
        **fields,
        key=Key(channel, owner or None, round_),
        payout=Payout(unranked and Unranked(unranked), tuple(map(tuple, json.loads(gains)))),
        turns=tuple(sorted(PlayedTurn._make((*t[:4], _flag(t[4]), *t[5:])) for t in json.loads(turns))),
        undone_turns=tuple(json.loads(undone)),
        entrants=tuple(map(Entrant._make, json.loads(entrants))),
        asks=frozenset(map(tuple, json.loads(asks))),
        prompts=tuple(map(tuple, json.loads(prompts))),
    )


def match_row(match: SavedMatch) -> dict[str, object]:
    row = {column: getattr(match, field) for field, column in _COLUMNS.items()}
    return row | key_columns(match.key) | {"day": match.day and match.day.isoformat()}


def key_columns(key: Key) -> dict[str, int]:
    return {"channel_id": key.channel, "owner_id": key.player or 0, "round_id": key.round}


def _flag(stored: int | None) -> bool | None:
    return None if stored is None else bool(stored)
