"""The data files in engine/words, read directly."""

import gzip
import hashlib
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
WORDS = ROOT / "engine" / "words"
LENGTHS = range(4, 12)


def read(*names):
    return {word for name in names for word in (WORDS / name).read_text(encoding="ascii").split()}


def labelled(name):
    text = (ROOT / "tools" / "wordlists" / "languages" / "en" / name).read_text(encoding="utf-8")
    return {entry for entry in re.sub(r"#.*", "", text).split() if "*" not in entry and len(entry) in LENGTHS}


@pytest.fixture(scope="module")
def answers():
    return read(*(f"answers-{length}.txt" for length in LENGTHS))


@pytest.fixture(scope="module")
def valid(answers):
    return answers | read(*(f"guesses-{length}.txt" for length in LENGTHS))


@pytest.fixture(scope="module")
def crude():
    return read("slurs.txt", "crude.txt")


@pytest.fixture(scope="module")
def familiar():
    return read("familiar.txt")


@pytest.fixture(scope="module")
def definitions():
    lines = gzip.decompress((WORDS / "definitions.tsv.gz").read_bytes()).decode("ascii").splitlines()
    rows = [line.split("\t") for line in lines]
    assert [row[0] for row in rows] == sorted({row[0] for row in rows})
    return {word: (part, gloss) for word, part, gloss in rows}


@pytest.mark.parametrize(
    ("name", "length"),
    [(f"{kind}-{length}.txt", str(length)) for kind in ("answers", "guesses") for length in LENGTHS]
    + [(f"{kind}.txt", "4,11") for kind in ("familiar", "slurs", "crude", "delicate")],
)
def test_a_list_is_sorted_lower_case_words_of_the_right_length_each_once(name, length):
    *words, after_last_line = (WORDS / name).read_bytes().decode("ascii").split("\n")
    shape = re.compile(f"[a-z]{{{length}}}")
    assert after_last_line == ""
    assert [word for word in words if not shape.fullmatch(word)] == []
    assert words == sorted(set(words))


@pytest.mark.parametrize("length", LENGTHS)
def test_answers_are_not_repeated_among_the_guesses(length):
    assert not read(f"answers-{length}.txt") & read(f"guesses-{length}.txt")


@pytest.mark.parametrize("length", LENGTHS)
def test_the_manual_gives_the_true_counts(length):
    answers, guesses = len(read(f"answers-{length}.txt")), len(read(f"guesses-{length}.txt"))
    manual = (ROOT / "docs" / "words.md").read_text(encoding="utf-8")
    assert answers > 1000
    assert f"| {length} | {answers:,}; {answers + guesses:,} |" in manual


def test_well_known_openers_and_awkward_spellings_are_valid_guesses(valid):
    assert {"crane", "soare", "roate", "terns", "aphid", "salet", "adieu", "hello"} <= valid
    assert {"mummy", "fuzzy", "quack", "qajaq", "jalapeno", "undo", "hint", "colour"} <= valid


@pytest.mark.parametrize(
    "words",
    [
        "yeet rizz bruh",
        "janky mochi queso",
        "matcha hangry upvote",
        "respawn upvoted mixtape",
        "unfollow shawarma deepfake",
        "mansplain subreddit bingeable",
        "livestream pickleball athleisure",
        "autocorrect cyberattack photobombed",
    ],
)
def test_newer_words_of_every_length_are_valid_guesses_and_not_answers(words, valid, answers):
    assert set(words.split()) <= valid - answers


def test_names_brands_and_misspellings_in_common_use_are_not_valid_guesses(valid):
    assert not {"lebron", "spotify", "fifa", "thats", "alot", "definately", "recieve"} & valid


def test_newer_swearing_is_a_valid_guess_but_crude(valid, crude):
    assert {"thot", "batshit", "asshat", "shitpost", "bellend", "bellends"} <= valid & crude


def test_the_answers_are_frozen_because_seeds_and_dailies_depend_on_them():
    lists = b"".join((WORDS / f"answers-{length}.txt").read_bytes() for length in LENGTHS)
    assert hashlib.sha256(lists).hexdigest() == "ed7d7c1dacd5e7d1b1aca8aee7801483c7c12d4d83f42a03cb206968813e3dd5"


def test_everyday_words_are_answers(answers):
    assert {"crane", "ninja", "sushi", "thing", "speed", "glass", "morning"} <= answers


def test_plurals_and_regular_inflections_are_familiar_but_not_answers(familiar):
    assert {"women", "mice", "cats", "boxes", "baked", "walking", "bigger", "tallest"} <= familiar


def test_familiar_words_are_valid_guesses_and_not_answers(familiar, valid, answers):
    assert familiar <= valid - answers


def test_no_answer_or_familiar_word_is_crude_or_distressing(answers, familiar, crude):
    assert {"eroticism", "rape"} <= crude
    assert {"racism", "suicide"} <= read("delicate.txt")
    assert not (answers | familiar) & (crude | labelled("awkward.txt"))


def test_slurs_and_their_plurals_are_not_valid_guesses(valid, crude):
    slurs = labelled("slurs.txt")
    assert slurs <= crude
    assert not valid & (slurs | {slur + "s" for slur in slurs})


def test_swearing_is_a_valid_guess_but_crude(valid, crude):
    assert {"fuck", "fucking", "shit", "shits", "bitch", "bitches", "wanker", "arse"} <= valid & crude


def test_a_slur_that_is_a_valid_guess_is_crude_with_its_inflections(valid, crude):
    assert {"gipsyish", "muntu", "muntus", "shikseh", "pooviest", "schizos"} <= valid & crude


def test_words_with_an_innocent_sense_stay_valid_guesses(valid):
    assert {"chink", "dyke", "queer", "fairy", "spade", "cracker", "pansy", "gypsy", "retardant"} <= valid


def test_ordinary_words_that_resemble_crude_ones_are_not_crude(valid, crude):
    assert {"arsenal", "assessed", "cunning", "tested", "spices", "cocktail", "welfare", "kumquat"} <= valid - crude


def test_the_lists_agree_with_the_label_files(answers, valid, crude):
    assert labelled("allow-answers.txt") <= answers
    assert labelled("allow-guesses.txt") <= valid
    assert labelled("newer-guesses.txt") <= valid - answers
    assert labelled("block-answers.txt") <= valid - answers
    assert labelled("crude.txt") <= crude | read("delicate.txt")
    assert not labelled("innocent.txt") & crude


def test_nearly_every_answer_has_a_definition_and_nothing_else_has(definitions, answers):
    assert definitions.keys() <= answers
    assert len(definitions) > 0.98 * len(answers)


def test_a_definition_is_short_and_clean_and_has_no_example(definitions, crude):
    for word, (part, gloss) in definitions.items():
        assert part in {
            "noun",
            "verb",
            "adjective",
            "adverb",
            "preposition",
            "pronoun",
            "conjunction",
            "interjection",
        }, word
        assert 0 < len(gloss) <= 160, word
        assert '; "' not in gloss, word
        assert crude.isdisjoint(re.findall(r"[a-z]+", gloss.lower())), word


def test_no_definition_holds_a_dated_name_for_a_people(definitions):
    dated = re.compile(
        r"\b(eskimo|indian(?! ocean)|amerind(ian)?|negro(id)?|oriental|asiatic|g[yi]ps(y|ie)|moslem|m[ou]hamm[ae]dan"
        r"|lapp|hottentot|bushm[ae]n|aborigine|mongoloid|(colored|primitive|savage|uncivilized) (people|race|tribe))"
        r"(e?s)?\b",
        re.IGNORECASE,
    )
    assert {word: gloss for word, (_, gloss) in definitions.items() if dated.search(gloss)} == {}


@pytest.mark.parametrize(
    ("word", "clue"),
    [("crane", "bird"), ("child", "young"), ("began", "a form of begin"), ("otter", "mammal"), ("grubby", "dirt")],
)
def test_a_definition_gives_the_everyday_sense(definitions, word, clue):
    assert clue in definitions[word][1]


def test_only_valid_words_are_graded_and_each_once(valid):
    rows = [line.split() for line in gzip.decompress((WORDS / "commonness.tsv.gz").read_bytes()).decode().splitlines()]
    graded = [word for length, grade, *words in rows for word in words if len(word) == int(length) and int(grade) <= 8]
    assert len(valid.intersection(graded)) == sum(len(row) - 2 for row in rows)


@pytest.mark.parametrize("name", ["definitions.tsv.gz", "commonness.tsv.gz"])
def test_a_packed_file_carries_no_timestamp(name):
    assert (WORDS / name).read_bytes()[4:8] == bytes(4)


@pytest.mark.parametrize(
    ("name", "phrase"),
    [
        ("an-array-of-english-words.txt", "MIT License"),
        ("cuss.txt", "MIT License"),
        ("naughty-words.txt", "Attribution 4.0 International"),
        ("scowl.txt", "Kevin Atkinson"),
        ("wordfreq.txt", "Attribution-ShareAlike 4.0"),
        ("wordnet.txt", "Princeton University"),
    ],
)
def test_each_source_is_credited_and_its_notice_ships(name, phrase):
    assert phrase in (WORDS / "notices" / name).read_text(encoding="utf-8")
    assert f"({name})" in (WORDS / "notices" / "README.md").read_text(encoding="utf-8")
