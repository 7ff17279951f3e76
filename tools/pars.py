"""Work out a language's pars from the solver's play in familiar words: `python -m tools.pars CODE`.

Against the classic opponent, par is its shortest win. Otherwise it is its median over a spread of games, rounded down.
"""

import argparse
import json
from collections.abc import Sequence
from statistics import median_low

from engine import Game, Lexicon, Opponent, Rules
from engine.languages import codes, language_of
from engine.position import Position
from engine.rules import Goal
from engine.solver.budget import SECOND
from engine.solver.lines import familiar_line
from engine.solver.par import par
from engine.solver.ranking import good_guess, rank_afresh

_GAMES = {"perfect": 5, "fixed": 101, "challenge": 15}


def pars(lexicon: Lexicon) -> dict[str, int]:
    """Return the par of each kind of game, by the name under which stats list it."""
    start, length = Position.start(lexicon), lexicon.length
    openers = rank_afresh(start.familiar(), Goal.MINIMAX, _GAMES["perfect"], polite=True, work=10 * SECOND).suggestions
    perfect = Rules(length=length, opponent=Opponent.PERFECT)
    fixed = [Rules(length=length, opponent=Opponent.FIXED, seed=seed) for seed in range(_GAMES["fixed"])]
    lines = [familiar_line(start, target) for target in _spread(lexicon.answers, _GAMES["challenge"])]
    return {
        "classic": len(par(start.familiar(), 5 * SECOND).line),
        "perfect": median_low(_guesses(Game(perfect, lexicon), each.word) for each in openers),
        "fixed": median_low(_guesses(Game(rules, lexicon), openers[0].word) for rules in fixed),
        "challenge": median_low(len(line) for line in lines if line),
    }


def _guesses(game: Game, opener: str) -> int:
    game.guess(opener)
    while not game.outcome:
        game.guess(good_guess(game.position().familiar()).word)
    return len(game.turns)


def _spread(words: Sequence[str], count: int) -> Sequence[str]:
    return words[:: max(1, len(words) // count)][:count]


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.pars", description=__doc__)
    parser.add_argument("language", choices=codes())
    language = language_of(parser.parse_args().language)
    rows = [
        f'"{length}": {json.dumps(pars(Lexicon.load(length, language=language.code)))}' for length in language.lengths
    ]
    print(text := "{\n" + ",\n".join(rows) + "\n}")
    (language.folder / "pars.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
