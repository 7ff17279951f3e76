"""Whatever the readers of lists and clues are given, they return a result or a refusal, and never crash."""

import random
from contextlib import suppress

from engine import Refusal
from engine.alphabet import A_TO_Z, Alphabet
from engine.clues.reading import read_clues, read_result
from engine.languages import language_of
from engine.lists import reading
from engine.lists.sifting import alphabet_for_mixed, sift
from engine.rules import LENGTHS
from tests.engine.test_list_forms import FORMS

ALPHABETS = [A_TO_Z, language_of("de").alphabet, Alphabet(("ertyuıopğü", "asdfghjklşi", "zcvbnmöçß"))]
PIECES = [
    *"\n\r\t ,;:|/#=.-_—…\"'`[]{}()<>@\\\x00012gybaßİıŉǰςé²٣ﷺ⬜🟨🟩🟥🔥🇷\u0301\u0f73\u200b\ufeff\u2028\x1c\x85",
    *("crane", "CRANE", "kueche", "word", "total", "sep=", "null", "1e999", "2022", "10200", "y.g..", "\\ud800", "```"),
    *("🟨⬛🟩⬛⬛", "Absurdle", ":ud8000s:", ":u1f600s:", ":a1c:", ":red_square:", "A absent, ", "grey ", " → "),
]
PASTES = [
    "roate=10200 slick:bbybg r1o0a1t0e0",
    "Archive March 9, 2022\nWordle 1,201 3/6\n🟨⬛🟩⬛⬛ ||roate||\n⬛⬛🟨⬛🟩 kueche",
    "ROATE=r.A.. slick —y-g",
    "roate, slick\n🟨⬛🟩⬛⬛\n⬛⬛🟨⬛🟩",
    "**Absurdle** · hard mode\n🟨⬛🟩⬛⬛ `ROATE` Alice\n2,192 → 100 words fit\nPlaced `_ _ A _ _`\nOut E O T",
    ":r1s::o0s::a2s::t0s::e0s: Alice\nS absent, L absent, I misplaced, C absent, K correct",
    "🟨R ⬛O 🟩A ⬛T ⬛E slick gray, gray, yellow, gray, green",
    "y.g..",
]


def mutated(chance, text):
    """`text`, with a few stretches deleted, repeated or replaced."""
    for _ in range(chance.randint(1, 5)):
        start = chance.randint(0, len(text))
        end = start + chance.choice([0, 0, 1, 1, 5, 40])
        piece = chance.choice([*chance.choices(PIECES, k=4), "", text[start:end]])
        text = text[:start] + piece * chance.choice([1, 1, 1, 2, 5]) + text[end:]
    return text


def test_any_text_gives_well_formed_clues_or_a_short_refusal():
    chance, read, refusals = random.Random(1), 0, []
    for _ in range(2000):
        text, alphabet = mutated(chance, chance.choice(PASTES)), chance.choice(ALPHABETS)
        try:
            clues = read_clues(text, alphabet) if chance.random() < 0.7 else read_result(text, "roate", alphabet)
        except Refusal as refusal:
            refusals.append(str(refusal))
            continue
        read += 1
        for clue in clues:
            assert alphabet.spells(clue.guess), text
            assert len(clue.guess) == len(clue.marks) == len(clues[0].guess) in LENGTHS, text
            assert set(clue.marks) <= set("012"), text
    assert min(read, len(refusals)) > 200
    assert max(len(refusal.encode()) for refusal in refusals) < 600


def test_any_file_gives_well_formed_words_or_a_refusal():
    chance, read = random.Random(2), 0
    for _ in range(2000):
        name, text = chance.choice(list(FORMS.items()))
        name = chance.choice([name, name, "list.txt", "list.csv", "list.dic"])
        data = mutated(chance, text).encode(chance.choice(["utf-8", "utf-8", "utf-16", "cp1252"]), "replace")
        data = data[: chance.choice([None, None, None, chance.randint(0, len(data))])]
        with suppress(Refusal):
            listing = reading.read(data, name, language_of("en"), chance.choice([None, 5]))
            alphabet = alphabet_for_mixed(list(listing.entries), chance.choice(ALPHABETS))
            words = sift(listing.entries, alphabet, LENGTHS).spellings
            assert all(alphabet.spells(word) and len(word) in LENGTHS for word in words), data
            read += bool(words)
    assert read > 1000
