"""Every reader of users' text, on its worst inputs, at its limit and at a tenth of it.

A linear reader takes ten times as long at its limit, and a quadratic one a hundred times. Times are CPU times.
"""

import gc
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import date
from functools import partial
from itertools import cycle, pairwise, product
from string import ascii_lowercase

from benchmarks.measuring import Setup, ms
from bot.core.days import read_day
from bot.features.settings import zones
from bot.features.words import rules as own
from bot.views.names import visible
from engine import Game, Lexicon, Refusal, Rules
from engine.clues.reading import read_clues
from engine.languages import codes, language_of
from engine.lists import reading
from engine.lists.sifting import sift
from engine.spelling import MAX_TYPED

_Reader = Callable[[str], object]
_Input = Callable[[int], str]  # from its size, which is in characters for typed text and in bytes for a file

_MOST_RATIO = 25
_TOO_QUICK_TO_COMPARE = 0.001
_WORD_SECONDS, _CLUES_SECONDS, _LIST_SECONDS, _HOLD_SECONDS = 0.005, 0.15, 4, 0.1


def _typed(unit: str, start: str = "a") -> _Input:
    return lambda size: (start + unit * (size // len(unit)))[: size - 1] + "z"


def _distinct(first: int) -> _Input:
    return lambda size: "".join(map(chr, range(first, first + size)))


def _file(piece: str, start: str = "", end: str = "") -> _Input:
    """Repeat `piece` between `start` and `end`, with a new word each time in place of any `@`."""

    def text(size: int) -> str:
        words = cycle(map("".join, product(ascii_lowercase, repeat=5)))
        repeats = (size - len((start + end).encode())) // len(piece.replace("@", "crane").encode())
        return start + "".join(piece.replace("@", next(words)) for _ in range(repeats)) + end

    return text


_WORDS = {
    "plain letters": _typed("a"),
    "U+0F73": _typed("\u0f73"),
    "marks out of order": _typed("\u0301\u0316"),
    "marks between zero-width spaces": _typed("\u0301\u200b\u0316"),
    "half-width voicing signs": _typed("\uff9e\u0301"),
    "short runs of marks": _typed("a" + "\u0f73" * 29),
    "marks beyond plane 0": _typed("a" + "\U000e0100" * 29),
    "ligatures": _typed("\ufdfa"),
    "accents": _typed("é"),
    "different ideographs": _distinct(0x4E00),
    "different syllables": _distinct(0xAC00),
    "different letters": _distinct(0xC0),
    "spaces": _typed(" "),
    "full stops": _typed("."),
    "digits": _typed("1", ""),
}
_CLUE_UNITS = (
    *("a ", "a.", "a1", "1,", "1 ", "1 → ", ":", ":a", ":a0s:", "<@", "=", "= ", "\n", "-", "—", "a—", "…", "_a", "#"),
    *(
        "⬜",
        "⬜ ",
        "⬜a ",
        "🔥",
        "red ",
        "A absent, ",
        "AAAA by ",
        "Out A ",
        "aaaaa=00000 ",
        "⬜⬜⬜⬜⬜ AAAAA\n",
        "aueue ",
    ),
)
_CLUES = (
    _WORDS
    | {repr(unit): _typed(unit, "?") for unit in _CLUE_UNITS}
    | {f"{unit!r} on a board": _typed(unit, "Absurdle ⬜⬜⬜⬜⬜ a— ") for unit in _CLUE_UNITS}
)
_LISTS = {
    "one run of marks": ("list.txt", _file("\u0301\u0316", "a")),
    "lines of marks": ("list.txt", _file("a" + "\u0f73" * 5000 + "\n")),
    "words with marks": ("list.txt", _file("@" + "\u0f73" * 30 + "\n")),
    "ligatures": ("list.txt", _file("@" + "\ufdfa" * 20 + "\n")),
    "a word to a line": ("list.txt", _file("@\n")),
    "accented words": ("list.txt", _file("@é\n")),
    "a letter to a line": ("list.txt", _file("a\n")),
    "blank lines": ("list.txt", _file("\r", "a", "a")),
    "one word": ("list.txt", _file("a")),
    "one number": ("list.txt", _file("1", end="a")),
    "spaces": ("list.txt", _file(" ", "a", "a")),
    "words on one line": ("list.txt", _file("@ ")),
    "commas": ("list.txt", _file(",", "a", "a")),
    "a glossary": ("list.txt", _file("@: a b c\n")),
    "source code": ("list.txt", _file("'@',", "words = [", "]")),
    "assignments": ("list.txt", _file("=         (((")),
    "comments": ("list.txt", _file("//\n")),
    "a table": ("list.csv", _file("@,1\n", "word,count\n")),
    "a table with one wide row": ("list.csv", _file("a,", "a,b\n" * 199)),
    "quotes": ("list.csv", _file('"', "a,b\na,")),
    "a dictionary": ("list.dic", _file("@/S\n", "9\n")),
    "a JSON array": ("list.json", _file('"@",', "[", '"a"]')),
    "JSON numbers": ("list.json", _file("1,", "[", "1]")),
    "empty JSON arrays": ("list.json", _file("[],", "[", "[]]")),
    "deep JSON arrays": ("list.json", _file('"@",', "[" * 400, '"a"' + "]" * 400)),
    "JSON that never closes": ("list.json", _file("[")),
    "a JSON object": ("list.json", _file('"@":1,', "{", '"a":1}')),
    "JSON records": ("list.json", _file('{"word":"@"}\n')),
    "one wide JSON record": ("list.json", _file('"@":"a",', "[{", '"a":"a"}' + ",{}" * 199 + "]")),
}


def readers(setup: Setup) -> None:
    games = {code: Game(lexicon=Lexicon.load(language=code).prepared()) for code in setup.size(codes(), ("en", "de"))}
    plain, marks = (_seconds(games["en"].check, "a" + unit * 5990, 20) for unit in ("a", "\u0f73"))
    setup.report(
        f"a guess of 5,991 characters: {ms(plain)} if plain, {ms(marks)} if U+0F73", "alike", marks < 3 * plain
    )
    for code, game in games.items():
        _report_typed(setup, f"guess, {code}", game.check, _WORDS, _WORD_SECONDS)
    others: dict[str, _Reader] = {
        "target": lambda text: Game(Rules(target=text), games["de"].lexicon),
        "day": lambda text: read_day(text, date(2027, 1, 31)),
        "time zone": zones.find,
        "time zone's autocomplete": lambda text: zones.matching(text, 25),
        "display name": lambda text: visible(text, 32, 2),
    }
    for name, reader in others.items():
        _report_typed(setup, name, reader, _WORDS, _WORD_SECONDS)
    for code in ("en", "de"):
        clues = partial(read_clues, alphabet=language_of(code).alphabet)
        _report_typed(setup, f"clues, {code}", clues, _CLUES, _CLUES_SECONDS)
    for form, (name, text) in list(_LISTS.items())[:: setup.size(1, 5)]:
        _report_list(setup, form, partial(_upload, name), text)


def _report_typed(setup: Setup, name: str, reader: _Reader, inputs: Mapping[str, _Input], most: float) -> None:
    limit, rounds = setup.size((MAX_TYPED, 3), (100, 1))
    times = {
        kind: [_seconds(reader, text(size), rounds) for size in (limit // 10, limit)] for kind, text in inputs.items()
    }
    slowest = max(times, key=lambda kind: max(times[kind]))
    ratios = {kind: whole / tenth for kind, (tenth, whole) in times.items()}
    steepest = max(ratios, key=ratios.__getitem__)
    setup.report(
        f"{name}: at most {ms(max(times[slowest]))} ({slowest}), and {ratios[steepest]:.1f} times a tenth ({steepest})",
        f"linear, under {ms(most)}",
        max(times[slowest]) < most and all(_is_linear(*pair) for pair in times.values()),
    )


def _report_list(setup: Setup, form: str, reader: _Reader, text: _Input) -> None:
    limit = setup.size(own.MAX_KB, 1) * 1024
    tenth = _seconds(reader, text(limit // 10), 2)
    whole, hold = _seconds_in_a_thread(reader, text(limit))
    if hold > _HOLD_SECONDS:  # on a busy machine, the wait may have been for a core
        hold = min(hold, _seconds_in_a_thread(reader, text(limit))[1])
    setup.report(
        f"list, {form}: {ms(whole)}, {whole / tenth:.1f} times a tenth; others wait at most {ms(hold)}",
        f"linear, under {_LIST_SECONDS} s, waits under {ms(_HOLD_SECONDS)}",
        _is_linear(tenth, whole) and whole < _LIST_SECONDS and hold < _HOLD_SECONDS,
    )


def _upload(name: str, text: str) -> None:
    """Read a file as `UploadedWords.read` does. German has letters of its own, so it is the slower to fold."""
    language = language_of("de")
    sift(reading.read(text.encode(), name, language).entries, language.alphabet, language.lengths)


def _is_linear(tenth: float, whole: float) -> bool:
    return whole < max(_MOST_RATIO * tenth, _TOO_QUICK_TO_COMPARE)


def _seconds(reader: _Reader, text: str, rounds: int) -> float:
    """The quickest of several readings. A refusal counts as a reading."""
    times = []
    for _ in range(rounds):
        began = time.thread_time()
        with suppress(Refusal):
            reader(text)
        times.append(time.thread_time() - began)
    return max(min(times), 1e-6)


def _seconds_in_a_thread(reader: _Reader, text: str) -> tuple[float, float]:
    """The time of one reading, and the longest that it kept the GIL from this thread, as from an event loop."""
    gc.collect()
    with ThreadPoolExecutor(1) as pool:
        ticks = [time.process_time()]
        reading = pool.submit(_seconds, reader, text, 1)
        while not reading.done():
            ticks.append(time.process_time())
            time.sleep(0.001)
        ticks.append(time.process_time())
    return reading.result(), max(after - before for before, after in pairwise(ticks))
