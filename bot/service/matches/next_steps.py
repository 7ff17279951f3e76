"""Add to the refusal of a guess what its player probably wants next: a correction, or a new game."""

from bot.service.model.refusals import Mistyped, NoGame, NoGameForWord
from bot.service.model.request import Snapshot
from bot.service.words.library import Library
from engine import Refusal
from engine.languages import ENGLISH
from engine.refusals import NotLetters, UnknownWord, WrongLength
from engine.text import Text, tr

_CORRECTIONS = 2  # as many as the engine's message names


async def with_next_step(refusal: Refusal, snapshot: Snapshot, text: str, library: Library) -> Refusal:
    settings, match = snapshot.settings, snapshot.match
    if match and isinstance(refusal, UnknownWord | WrongLength | NotLetters):
        word, played = match.lexicon.alphabet.fold(text), {turn.guess for turn in match.turns}
        near = [] if isinstance(refusal, NotLetters) else match.lexicon.near_misses(word)
        is_foreign = match.language != settings.language or (
            match.language != ENGLISH and await _holds(library, ENGLISH, word)
        )
        named = tr("This game is in {language}.", language=match.lexicon.language.name)
        note = Text(lambda to: named.say(to) if is_foreign or to.language != match.language else "")
        return Mistyped(refusal, note, match, [each for each in near if each not in played][:_CORRECTIONS])
    if type(refusal) is NoGame:
        word = library.lists.alphabet(settings.language).fold(text)
        if await _holds(library, settings.language, word):
            lexicon = await library.standard(len(word), settings.language)
            if not (snapshot.keeps_clean and lexicon.is_crude(word, settings.language)):
                return NoGameForWord(refusal.text, word, lexicon.upper(word))
    return refusal


async def _holds(library: Library, language: str, word: str) -> bool:
    return len(word) in library.lists.lengths(language) and word in await library.standard(len(word), language)
