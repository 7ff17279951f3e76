"""What an upload holds, and what is in use. An upload's entries are users' text."""

from collections.abc import Mapping, Sequence

from bot.features.words.rules import MAX_KB, MAX_WORDS, UPLOADS_A_DAY, InUse, Reading
from bot.views import names
from bot.views.message import lines, small
from engine.languages import language_of
from engine.lists.sifting import Unfit
from engine.text import Text, as_is, sentences, tr, tr_n

_EXAMPLES = 3
_FEW = 30  # answers, with which a game is over in a guess or two
_WHAT_CHANGES = tr(
    "New games and races use these answers, and are not ranked. Ordinary words stay valid guesses. "
    "Dailies, other lengths and games under way keep the standard words."
)


def reading(read: Reading) -> Text:
    sifted, counts = read.sifted, read.counts
    total, others = len(sifted.spellings), _examples(read.passed_over)
    found = tr_n(
        "**I read {n} word.** Nothing has changed yet.", "**I read {n} words.** Nothing has changed yet.", total
    )
    few = tr("With so few words, games will be short.") if 0 < max(counts.values(), default=0) < _FEW else None
    return lines(
        found if total else tr("**I found no words that I can use.** Nothing was changed."),
        *_by_length(counts, list(sifted.spellings.values())),
        *(_left_out(read, reason, entries) for reason, entries in sifted.reasons().items()),
        tr("Passed over as headings or other columns: {entries}", entries=others) if others else None,
        _merged(sifted.merged),
        small(sentences(_WHAT_CHANGES, few)) if total else _how(),
    )


def which_column(columns: Mapping[int, Sequence[str]]) -> Text:
    shown = (as_is("`{}` {}", at + 1, _examples(cells)) for at, cells in columns.items())
    return lines(tr("**Which column has the words?** Nothing has changed yet."), *shown)


def in_use(state: InUse) -> Text:
    if state.uploaded is None:
        return lines(tr("This server plays with the standard words."), _how())
    total, language = sum(state.uploaded.counts.values()), language_of(state.uploaded.language).name
    other = tr("They are for games in {language}, which is not this server's language now.", language=language)
    return lines(
        tr_n("**This server has {n} word of its own.**", "**This server has {n} words of its own.**", total),
        *_by_length(state.uploaded.counts, []),
        other if state.uploaded.language != state.language else None,
        small(sentences(_WHAT_CHANGES, tr("`/absurdle words` with `reset` goes back."))),
    )


def _how() -> Text | None:
    return small(
        tr(
            "Give `/absurdle words` a `file` of answers: one to a line, or as Excel, CSV, JSON or a Hunspell .dic. "
            "The limits are {size} KB, {words} words and {uploads} uploads a day.",
            size=MAX_KB,
            words=MAX_WORDS,
            uploads=UPLOADS_A_DAY,
        )
    )


def _by_length(counts: Mapping[int, int], words: Sequence[str]) -> list[Text]:
    rows = []
    for length, count in counts.items():
        row = tr_n("{length} letters: {n} word", "{length} letters: {n} words", count, length=length)
        some = [word for word in words if len(word) == length]
        rows.append(as_is("{} ({})", row, _examples(some)) if some else row)
    return rows


def _left_out(read: Reading, reason: Unfit, entries: list[str]) -> Text:
    count, some = len(entries), _examples(entries)
    if reason is Unfit.SLUR:
        return tr_n("Left out {n} slur.", "Left out {n} slurs.", count)
    if reason is Unfit.LENGTH:
        return tr_n(
            "Left out {n} that does not have {least} to {most} letters: {entries}",
            "Left out {n} that do not have {least} to {most} letters: {entries}",
            count,
            least=read.lengths[0],
            most=read.lengths[-1],
            entries=some,
        )
    if reason is Unfit.OTHER_LETTERS:
        return tr_n(
            "Left out {n} with letters that {language} does not have: {entries}",
            "Left out {n} with letters that {language} does not have: {entries}",
            count,
            language=language_of(read.language).name,
            entries=some,
        )
    return tr_n(
        "Left out {n} with a space, a digit or a sign: {entries}",
        "Left out {n} with a space, a digit or a sign: {entries}",
        count,
        entries=some,
    )


def _merged(merged: Mapping[str, str]) -> Text | None:
    pairs = _examples([f"{first} = {second}" for second, first in merged.items()], 26)
    one = tr_n(
        "{n} pair differs only in accents, and is played as one word: {pairs}",
        "{n} pairs differ only in accents, and are played as one word each: {pairs}",
        len(merged),
        pairs=pairs,
    )
    return one if merged else None


def _examples(entries: Sequence[str], longest: int = 16) -> str:
    shown = [names.inert(names.visible(entry, longest, 0)) or "?" for entry in entries[:_EXAMPLES]]
    return ", ".join(shown + ["…"] * (len(entries) > _EXAMPLES))
