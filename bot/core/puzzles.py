"""Puzzles that several players try on boards of their own. Each is stored, so no edit to the lists can change it."""

import json
import secrets
from dataclasses import asdict, dataclass
from sqlite3 import Connection

from bot.core.app import App
from bot.core.database import first
from bot.core.solver import Order
from engine import Lexicon, Rules, Turn
from engine.puzzle import Puzzle, Shape


@dataclass(frozen=True, slots=True)
class SharedPuzzle:
    id: int
    puzzle: Puzzle
    lexicon: Lexicon


async def stored_puzzle(app: App, id_: int) -> SharedPuzzle | None:
    sql = "SELECT json_array(lexicon_id, json(puzzle)) FROM rounds WHERE id = ?"
    if not (stored := await app.read(first, sql, (id_,))):
        return None
    lexicon_id, facts = json.loads(stored)
    rules, opening = Rules(**facts["rules"]), tuple(Turn(**turn) for turn in facts["opening"])
    puzzle = Puzzle(rules, opening, tuple(facts["line"]), facts["proved"], facts["ways"])
    return SharedPuzzle(id_, puzzle, await app.library.find(lexicon_id, rules.length))


async def fresh_puzzle(app: App, id_: int, lexicon: Lexicon, shape: Shape, order: Order) -> SharedPuzzle:
    """Choose a puzzle that nobody can have seen, and store its words."""

    def choose() -> Puzzle:
        from engine.solver.puzzles import choose

        return choose(lexicon, shape, secrets.token_hex())

    chosen = SharedPuzzle(id_, await app.solver.run(order, choose), lexicon)
    await app.library.keep(lexicon)
    return chosen


def add_puzzle(db: Connection, shared: SharedPuzzle) -> None:
    """Store a puzzle, unless its id is taken. The fields of `Puzzle`, `Rules` and `Turn` are the JSON's keys."""
    sql = "INSERT OR IGNORE INTO rounds (id, lexicon_id, puzzle) VALUES (?, ?, ?)"
    db.execute(sql, (shared.id, shared.lexicon.id, json.dumps(asdict(shared.puzzle))))
