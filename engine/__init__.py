"""The game of Absurdle. The names exported here are the whole public API; docs/engine.md describes them."""

from engine.game import Game
from engine.lexicon import Lexicon
from engine.marks import score
from engine.refusals import Refusal, WordListError
from engine.rules import Opponent, Outcome, Rules, Turn
from engine.suggestions import suggest

__all__ = ["Game", "Lexicon", "Opponent", "Outcome", "Refusal", "Rules", "Turn", "WordListError", "score", "suggest"]
