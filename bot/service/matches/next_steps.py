"""Add to the refusal of a guess what its player probably wants next: a correction, or a new game."""

from bot.service.model.refusals import Mistyped, NoGame, NoGameForWord
from bot.service.model.request import Snapshot
from bot.service.model.settings import OWN_LANGUAGE
from bot.service.words.library import Library
from engine import Refusal
from engine.languages import ENGLISH
from engine.refusals import NotLetters, UnknownWord, WrongLength
from engine.text import Text, Translator, sentences, tr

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
        note = Text(lambda to: _about_language(named, match.language, to, is_foreign=is_foreign))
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


def _about_language(named: Text, language: str, to: Translator, *, is_foreign: bool) -> str:
    """Name the game's language if that may be the trouble, and tell a reader of another that theirs is offered."""
    if to.language == language:
        return named.say(to) if is_foreign else ""
    return sentences(named, OWN_LANGUAGE).say(to)
