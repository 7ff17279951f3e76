"""Print the results of `absurdle par`."""

from bot.render.tiles import squares
from bot.service.coaching import solving
from bot.terminal.streams import print_json, progress
from engine import Game
from engine.solver.budget import SECOND


def show_one(game: Game, effort: int, *, as_json: bool) -> None:
    with progress("Proving that no line is shorter"):
        found = solving.par(game, effort * SECOND)
    if as_json:
        print_json({"par": len(found.line) or None, "line": list(found.line), "proved": found.proved})
    elif not found.line:
        print(_no_way(game) if found.proved else "No line was found; --effort searches for longer.")
    else:
        proof = (
            "No win is shorter." if found.proved else "A shorter win is not ruled out; --effort searches for longer."
        )
        print(f"Par {len(found.line)}. {proof}")
        for turn in map(Game(lexicon=game.lexicon).guess, found.line):
            print(f"{squares(turn.marks)} {game.lexicon.volunteered(turn.guess)} {turn.remaining:>6,}")


def show_all(game: Game, effort: int, *, as_json: bool) -> None:
    with progress("Listing every shortest win"):
        lines = solving.every_win(game, effort * SECOND)
    if as_json:
        first = lines[0] if lines else ()
        print_json({"par": len(first) or None, "line": first, "proved": True, "lines": lines})
    elif not lines:
        print(_no_way(game))
    else:
        words = _counted(len({line[-1] for line in lines}), "word")
        print(f"Par {len(lines[0])}: {_counted(len(lines), 'shortest win')}, on {words}.")
        print("\n".join(" ".join(map(game.lexicon.volunteered, line)) for line in lines))


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def _no_way(game: Game) -> str:
    return f"{game.lexicon.upper(str(game.rules.target))} cannot be forced."
