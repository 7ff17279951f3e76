"""What several modes, and a race's message, say of a game in its title."""

from engine import Lexicon
from engine.languages import Language
from engine.text import Text, tr, tr_n

HARD_MODE = tr("hard mode")
# Translators: a tag on a game that had a hint or an undo.
ASSISTED = tr("assisted")


def letters(length: int) -> Text:
    return tr_n("{n} letter", "{n} letters", length)


def language_tag(language: Language) -> Text:
    """Nothing, for whoever is reading that language."""
    return Text(lambda to: "" if to.language == language.code else language.name)


def words_tags(lexicon: Lexicon) -> list[Text]:
    return [language_tag(lexicon.language), *[tr("server's words")] * (lexicon.base is not None)]
