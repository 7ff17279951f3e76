import pytest

from engine import Lexicon, WordListError
from engine.lists.folder import MAX_BYTES, WordFolder

CLEAN = Lexicon(["crane", "moist"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_list_is_the_same_however_it_was_saved(tmp_path, encoding, newline):
    text = newline.join(["# my words", "", "MOIST  ", "crâne # again below", '"Crane"', "\tmoist"])
    (tmp_path / "answers-5.txt").write_bytes(text.encode(encoding))
    lexicon = Lexicon.load(5, tmp_path)
    assert (lexicon.answers, lexicon.guesses, lexicon.id) == (
        CLEAN.answers,
        CLEAN.answers,
        Lexicon(["crâne", "moist"]).id,
    )


def test_answers_are_guesses_even_if_the_guess_list_forgets_them(tmp_path):
    (tmp_path / "answers-4.txt").write_text("word\n")
    (tmp_path / "guesses-4.txt").write_text("play\n")
    assert Lexicon.load(4, tmp_path).guesses == ("play", "word")


def test_the_id_tells_answers_from_guesses():
    assert len({CLEAN.id, Lexicon(["crane"], ["moist"]).id, Lexicon(["moist"], ["crane"]).id}) == 3


@pytest.mark.parametrize("line", ["cranes", "cr4ne", "ice cream", "crane,moister"])
def test_a_bad_line_is_named_with_its_file(tmp_path, line):
    (tmp_path / "answers-5.txt").write_text(f"crane\r\n\r\n{line}\r\n", newline="")
    with pytest.raises(WordListError, match=r"answers-5\.txt, line 3: "):
        Lexicon.load(5, tmp_path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"# nothing\n", "no words"), (b"\n" * (MAX_BYTES + 1), "larger than 8 MB")],
    ids=["empty", "huge"],
)
def test_an_empty_or_huge_list_is_refused(tmp_path, content, cause):
    (tmp_path / "answers-5.txt").write_bytes(content)
    with pytest.raises(WordListError, match=cause):
        Lexicon.load(5, tmp_path)


def test_a_folder_needs_answers_for_each_length_that_it_has(tmp_path):
    with pytest.raises(WordListError, match="Cannot read the word lists"):
        WordFolder(tmp_path / "missing", "en")
    with pytest.raises(WordListError, match="has no word lists"):
        assert WordFolder(tmp_path, "en").lengths
    (tmp_path / "answers-6.txt").touch()
    assert WordFolder(tmp_path, "en").lengths == [6]
    (tmp_path / "guesses-7.txt").touch()
    with pytest.raises(WordListError, match=r"guesses-7\.txt but no answers-7\.txt"):
        assert WordFolder(tmp_path, "en").lengths


@pytest.mark.parametrize("words", [[], ["cat"], ["crane", "cranes"], ["cr4ne"]])
def test_words_given_by_a_program_are_checked_too(words):
    with pytest.raises(WordListError):
        Lexicon(words)
