"""Word lists as people publish them."""

import io
import json
import logging
import zipfile

import openpyxl
import pytest

from engine import Game, Lexicon, Refusal, WordListError, score
from engine.languages import language_of
from engine.lists import folder, reading
from engine.lists.folder import WordFolder
from engine.lists.rows import encoding_of

THREE = ("crane", "moist", "sushi")
FORMS = {
    "array.json": '["crane","moist","sushi"]',
    "pretty.json": json.dumps(THREE, indent=2),
    "slipped.json": '[\n  "crane", // a bird\n  "moist",\n  "sushi",\n]\n',
    "wrapped.json": '{"description": "Three words", "version": 2, "words": ["crane", "moist", "sushi"]}',
    "by-length.json": '{"5": ["crane", "moist", "sushi"]}',
    "counts.json": '{"crane": 120, "moist": 80, "sushi": 7}',
    "meanings.json": '{"crane": "a tall bird", "moist": "damp", "sushi": "a dish"}',
    "records.json": '[{"id": "a", "word": "crane"}, {"id": "b", "word": "moist"}, {"id": "c", "word": "sushi"}]',
    "pairs.json": '[["crane", 120], ["moist", 80], ["sushi", 7]]',
    "lines.json": '{"word": "crane"}\n{"word": "moist"}\n{"word": "sushi"}\n',
    "script.txt": "export const WORDS: string[] = [\n  'crane',\n  'moist',\n  'sushi',\n];\n",
    "python.txt": "words = ('crane', 'moist',\n    'sushi')\n",
    "quoted.txt": '"crane",\n"moist",\n"sushi"\n',
    "curly.txt": "“Crane” “Moist” “Sushi”",
    "commas.txt": "crane, moist, sushi",
    "ragged.txt": "crane,moist\nsushi\n",
    "spaces.txt": "crane moist sushi\n",
    "numbered.txt": "1. crane\n2) moist\n- sushi\n",
    "frequencies.txt": "crane 120\nmoist 80\nsushi 7\n",
    "uniq.txt": "  120 crane\n   80 moist\n    7 sushi\n",
    "headed.txt": "word count\ncrane 120\nmoist 80\nsushi 7\n",
    "table.txt": "| Word | Count |\n| --- | ---: |\n| crane | 120 |\n| moist | 80 |\n| sushi | 7 |\n",
    "counts.csv": "word,count\ncrane,120\nmoist,80\nsushi,7\n",
    "bare.csv": "crane,120\nmoist,80\nsushi,7\n",
    "alone.csv": "Word\ncrane\nmoist\nsushi\n",
    "ranked.csv": 'Rank,Lemma,PoS,Freq\n1,crane,noun,"1,200"\n2,moist,adj,80\n3,sushi,noun,7\n',
    "excel.csv": "sep=;\nStichwort;Anzahl;\ncrane;1,5;\nmoist;0,8;\nsushi;0,7;\n;;\n",
    "titled.csv": "My words\n\nword,count\ncrane,120\nmoist,80\nsushi,7\n",
    "summed.csv": "Details,Values\nword,count\ncrane,120\nmoist,80\nsushi,7\nTotal,207\n",
    "fenced.json": '```json\n["crane", "moist", "sushi"]\n```\n',
    "numbers.json": '{"1": "crane", "2": "moist", "3": "sushi"}',
    "groups.json": '{"easy": ["crane"], "names": ["moist"], "hard": ["sushi"]}',
    "nested.json": json.dumps([{"id": 1, "name": {"english": word}, "type": ["Grass"]} for word in THREE]),
    "unnamed.json": json.dumps([{"category": "thing", "spanish": word} for word in THREE]),
    "module.txt": "/" * 80
    + '\nconst answers = ["crane","moist","sushi"], more = ["aahed"];\nmodule.exports = answers;',
    "glossary.txt": "crane: a bird with long legs\nmoist: a little wet, as a cake is\nsushi - rice with fish on it\n",
    "corpus.txt": "1 2400 crane noun\n2 1200 moist adj\n3 600 sushi noun\n",
    "levels.txt": "crane n. B2\nmoist adj. B2\nsushi n. B2\n",
    "tight.txt": "1.crane\n2.moist\n3.sushi\n",
    "articles.txt": "English;Deutsch\nthe crane;Kranich\nmoist;feucht\nthe sushi;Sushi\n",
    "inches.csv": 'word,note\ncrane,"5 inch\nmoist,x\nsushi,y\n',
    "names.csv": "Name\nCrane\nMoist\nSushi\n",
    "class.csv": 'Term,Definition\ncrane,"a bird, or a machine\nthat lifts"\nmoist,damp\nsushi,the #1 dish\n',
    "cards.tsv": "crane\tgrulla\nmoist\thúmedo\nsushi\tsushi\n",
    "counts.tsv": "#\tword\tzipf\n1\tcrane\t3.9\n2\tmoist\t3.6\n3\tsushi\t3.7\n",
    "flags.dic": "3\ncrane/MS\nmoist/Y\nsushi\n",
    "fields.dic": "3\n\tA licence, indented\ncrane/12,34\tpo:noun\nmoist/Y po:adj\nsushi po:noun\n",
    "hunspell.txt": "3\ncrane/MS\nmoist\nsushi\n",
}


def read(text, name, language="en"):
    return reading.read(text if isinstance(text, bytes) else text.encode(), name, language_of(language))


def workbook(*rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def write(path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding))
    return path


@pytest.mark.parametrize("stem", ["answers-5", "answers"])
@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_words_and_leaves_nothing_out(tmp_path, caplog, name, stem):
    for encoding, newline in [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")]:
        write(tmp_path / f"{stem}.{name.partition('.')[2]}", FORMS[name].replace("\n", newline), encoding)
        assert Lexicon.load(5, tmp_path).guesses == THREE
    assert not caplog.text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("tiger, zebra, polar bear\nhorse, sheep, guinea pig", "tiger zebra horse sheep"),
        ("apple, banana\ncherry, orange\nlemon, papaya", "apple banana cherry orange lemon papaya"),
        ("time,year,name,people\nhouse,water,thing,world", "time year name people house water thing world"),
        ('1\tnicht\t99\n2\t"\t98\n3\timmer\t97\n4\tschon\t96\n5\t"\t95\n6\tjetzt\t94', "nicht immer schon jetzt"),
        ("answer\napple\n", "answer apple"),
        ("word,play,score,apple", "word play score apple"),
        ("score,notes,level", "score notes level"),
    ],
)
def test_no_word_is_taken_for_a_heading_or_for_another_column(text, words):
    assert [entry for entry in read(text, "list.txt").entries if entry.isalpha()] == words.split()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("list.csv", "word,score,notes"),
        ("list.csv", "Puzzle,Topic,Level\n"),
        ("list.csv", "sep=;\r\nWort;Anzahl;\r\n;;\r\n"),
        ("list.tsv", "Rank\tLemma\tPoS\tDispersion\n"),
        ("list.csv", "Word\n"),
    ],
)
def test_a_table_with_only_its_headings_has_no_words(name, text):
    listing = read(text, name)
    assert not listing.entries
    assert listing.passed_over


def test_an_abbreviation_in_a_list_is_not_a_word(tmp_path):
    assert Lexicon.load(5, write(tmp_path / "answers.txt", "crane\nassoc.\n")).answers == ("crane",)


def test_headings_and_other_columns_are_named():
    listing = read("Front,Back\nperro,dog\ngato,cat\n", "cards.csv", "es")
    assert (list(listing.entries), listing.passed_over) == (["perro", "gato"], ["Front", "Back", "dog", "cat"])


@pytest.mark.parametrize("name", ["list.txt", "list.dic", "list.csv"])
@pytest.mark.parametrize("piece", ["/", " ", "[", "a", "1", "=(", ": ", "\n", '"', "-", "= [' "])
def test_a_long_run_of_anything_is_read(piece, name):
    """A pattern that backtracked would take hours over one of these."""
    assert "crane" in read(f"a{piece * 20_000}b\ncrane\n", name).rows[-1][1]


def test_beside_a_plain_list_only_its_own_guesses_are_read(tmp_path, caplog):
    write(tmp_path / "answers-5.txt", "crane\n")
    write(tmp_path / "guesses.txt", "moist\n")
    assert Lexicon.load(5, tmp_path).guesses == ("crane",)
    assert "guesses.txt is not read" in caplog.text


@pytest.mark.parametrize("words", [["soñar", "sonar"], ["SINIR", "SİNİR"]])
def test_a_programs_words_are_not_merged_without_saying_so(caplog, words):
    assert len(Lexicon(words).answers) == 1
    assert "played as one word" in caplog.text


def test_one_file_may_hold_anything_and_one_line_says_what_was_left_out(tmp_path, caplog):
    file = write(tmp_path / "my list.txt", "the\ncrane\nplanet\nmoist\nsushi\nice cream\nслово\n")
    words = WordFolder(file, "en")
    assert [tuple(words.read(length)[0]) for length in words.lengths] == [THREE, ("planet",)]
    [note] = caplog.messages
    assert "left out 3 of its 7 entries: 1 with a space, a digit or a sign, such as 'ice cream'; 1 with letters" in note
    assert "1 not of 4 to 11 letters, such as 'the'" in note


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("answers-5.txt", "crane\nplanet\n", 2),
        ("answers-5.txt", "слово\nкнига\nсобака\n", 3),
        ("answers-5.csv", "word,count\ncrane,1\nplanet,2\n", 3),
        ("answers-5.json", '[\n"crane",\n"cran"\n]', 3),
    ],
)
def test_a_word_of_the_wrong_length_is_an_error_that_names_the_way_out(tmp_path, name, text, line):
    write(tmp_path / name, text)
    with pytest.raises(WordListError, match=rf"{name}, line {line}: .* rename the file answers\.{name[10:]}"):
        Lexicon.load(5, tmp_path)


@pytest.mark.parametrize(
    ("text", "length", "words"),
    [
        ("word\nplay\n", 4, ("play", "word")),
        ("words\ncrane\n", 5, ("crane", "words")),
        ("Größe\nplanet\n", 6, ("grosse", "planet")),
        ("cœur\n||crâne||\nsınır\n", 5, ("coeur", "crane", "sinir")),
    ],
)
def test_a_list_of_one_word_to_a_line_is_folded_to_a_to_z_if_it_can_be(tmp_path, text, length, words):
    assert Lexicon.load(length, write(tmp_path / f"answers-{length}.txt", text).parent).answers == words


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    ("text", "typed", "word"),
    [
        ("apfel größe schön schon", "GRÖSSE", "größe"),
        ("Слово книга школа актёр актер", "АКТЁР", "актёр"),
        ("λόγος ήλιος κήπος", "ΛΟΓΟΣ", "λογοσ"),
    ],
)
def test_words_that_cannot_be_folded_give_the_alphabet(tmp_path, encoding, text, typed, word):
    lexicon = Lexicon.load(5, write(tmp_path / "answers-5.txt", text.replace(" ", "\n"), encoding).parent)
    assert len(lexicon.answers) == len(text.split())
    assert Game(lexicon=lexicon).check(typed) == word
    assert Lexicon(text.split()).id == lexicon.id


@pytest.mark.parametrize("rows", ["qwertyuiop\nasdfghjklñ\nzxcvbnm\n", "# Spanish\r\nA, B, L, N, N\u0303, O, R, S\r\n"])
def test_a_declared_alphabet_keeps_its_letters_apart(tmp_path, caplog, rows):
    write(tmp_path / "alphabet.txt", rows, "utf-16")
    lexicon = Lexicon.load(5, write(tmp_path / "answers-5.txt", "soñar\nsonar\nárbol\n"))
    assert lexicon.answers == ("arbol", "sonar", "soñar")
    assert (score(*lexicon.answers[1:]), lexicon.spelled("arbol")) == ("22022", "árbol")
    assert not caplog.text


@pytest.mark.parametrize("second", ["answers-5.txt", "guesses-5.txt"])
def test_two_words_are_never_merged_without_saying_so(tmp_path, caplog, second):
    write(tmp_path / "answers-5.txt", "soñar\nSOÑAR\nárbol\n")
    with (tmp_path / second).open("a") as file:
        file.write("sonar\n")
    assert Lexicon.load(5, tmp_path).guesses == ("arbol", "sonar")
    [(_, level, note)] = caplog.record_tuples
    assert level == logging.WARNING
    assert (
        "played as one word: soñar and sonar. To keep a letter apart, list it with the others in alphabet.txt" in note
    )


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("alphabet.txt", b"abc1", "line 1: 'abc1' is not a row of letters"),
        ("alphabet.txt", "".join(map(chr, range(0x4E00, 0x4E41))).encode(), "has 65 letters"),
        ("alphabet.txt", b"abc", "To use other letters, list them all in alphabet.txt"),
        ("answers-5.txt", "\n".join(chr(0x4E00 + n) * 5 for n in range(65)).encode(), "use 65 letters"),
        ("answers-6.csv", b"PK\x03\x04\x14\x00\x06\x00\x08", "not a list that I can read"),
    ],
    ids=range(5),
)
def test_what_cannot_be_read_is_refused_with_its_cause(tmp_path, name, data, cause):
    write(tmp_path / "answers-5.txt", "crane\n")
    (tmp_path / name).write_bytes(data)
    with pytest.raises(WordListError, match=cause):
        Lexicon.load(6 if "6" in name else 5, tmp_path)


@pytest.mark.parametrize(("name", "limit"), [("answers-5.txt", "MAX_ANSWERS"), ("guesses-5.txt", "MAX_GUESSES")])
def test_too_many_words_are_refused(tmp_path, monkeypatch, name, limit):
    write(tmp_path / "answers-5.txt", "crane\n")
    write(tmp_path / name, "\n".join(THREE))
    monkeypatch.setattr(folder, limit, 3)
    assert Lexicon.load(5, tmp_path).guesses == THREE
    monkeypatch.setattr(folder, limit, 2)
    with pytest.raises(WordListError, match=f"{name} has over 2 words"):
        Lexicon.load(5, tmp_path)


@pytest.mark.parametrize("name", ["list.csv", "list.txt"])
@pytest.mark.parametrize(
    ("text", "words"),
    [("word,score\n,1\n,2", []), ("Word;Score\n;1\n;2\n", []), ("word,score\ncrane,\nmoist,\n", ["crane", "moist"])],
)
def test_the_headings_of_a_table_with_an_empty_column_are_not_words(name, text, words):
    assert list(read(text, name).entries) == words


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["dürre\n", "païen\n", "ÓVULO\nRIÑÓN\nPAÑAL\n", "POÇÃO\nÓTIMO\nTRAÇO\n"])
def test_a_short_list_that_is_full_of_accents_is_decoded_exactly(text, encoding):
    assert text.encode(encoding).decode(encoding_of(text.encode(encoding))) == text


@pytest.mark.parametrize("foreign", ["Зоди Лилину", "蛋稼苯痕"])
def test_utf_8_in_mixed_scripts_is_not_taken_for_a_code_page(foreign):
    text = f"word,count\n{foreign},120\nmoist,80\nsoñar,7\nsushi,3\n"
    assert encoding_of(text.encode()) == "utf-8"


CLASSROOM = [
    ("es", "perro,dog\nqueso,cheese\nplaya,beach\n", "perro queso playa"),
    ("es", "dog\tel perro\ncheese\tel queso\nbeach\tla playa\n", "perro queso playa"),
    ("es", "#separator:tab\n#deck column:1\nCasas\tpared\twall\nFruta\tfresa\tberry\n", "pared fresa"),
    (
        "es",
        "#html:true\n<b>playa</b>\tbeach\nnieve&nbsp;[sound:n.mp3]\tsnow\n<div>campo</div>\tfield",
        "playa nieve campo",
    ),
    ("de", "Englisch;Deutsch\nthe table;der Tisch\nflower;die Blume (-n)\nto run;laufen\n", "Tisch Blume laufen"),
    ("nl", "de tafel\nhet water\nlopen\ngroen\nspelen\nfiets\nappel\n", "tafel water lopen groen spelen fiets appel"),
    ("fr", "l'école - school\nla plage - beach\nun livre - book\n", "école plage livre"),
    ("it", "il gatto\nl’acqua\nverde (agg.)\n", "gatto acqua verde"),
    ("en", "1. brave\tnot afraid\n2. quiet\tmaking no noise\n", "brave quiet"),
    ("en", "brave (adj.)\nclimb (v.)\nriver [n.]\n", "brave climb river"),
    ("en", "der Hund\ndie Katze\n", "Hund Katze"),
    (
        "en",
        "Unit 3,,\n,,\nPuzzle,Topic,Level\nbrave,people,1\n,,\nproud,people,2\nquiet,people,2\n",
        "brave proud quiet",
    ),
    ("en", "Puzzle,Topic,Level", "Puzzle Topic Level"),
    ("en", "pikachu, eevee\nsnorlax, gengar\n", "pikachu eevee snorlax gengar"),
]


@pytest.mark.parametrize(("language", "text", "words"), CLASSROOM)
def test_a_teachers_file_gives_the_languages_words_however_it_was_saved(language, text, words):
    for encoding, newline in (("utf-8", "\n"), ("utf-16", "\r\n"), (language_of(language).code_page, "\r")):
        assert list(read(text.replace("\n", newline).encode(encoding), "list.txt", language).entries) == words.split()


def test_a_workbook_is_read_like_any_table_and_one_that_unpacks_too_far_is_refused(tmp_path):
    data = workbook(["Unidad 1"], [], ["English", "Español", "Nivel"], ["dog", "el perro", 1], ["beach", "playa", 2])
    (tmp_path / "answers.xlsx").write_bytes(data)
    assert Lexicon.load(5, tmp_path, "es").answers == ("perro", "playa")
    with zipfile.ZipFile(file := io.BytesIO(data), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", " " * (9 << 20))
    with pytest.raises(Refusal, match="unpacks to over 8 MB"):
        read(file.getvalue(), "list.xlsx")


def test_a_hosts_file_whose_column_is_unclear_is_refused_with_the_columns_named(tmp_path):
    with pytest.raises(WordListError, match=r"unclear \(1: pikachu, snorlax; 2: raichu, munchlax\)"):
        Lexicon.load(7, write(tmp_path / "answers.csv", "pikachu,raichu\nsnorlax,munchlax\n"))


def test_json_that_cannot_be_read_is_refused_with_its_line_and_cause():
    with pytest.raises(Refusal, match="Line 3: Expecting ',' delimiter"):
        read('[\n  {"word": "brave"},\n  {"word": "climb" "hint": "stair"}\n]', "list.json")


def test_a_languages_own_code_page_is_read():
    assert list(read("dzień\ntęcza\nsłońce\n".encode("cp1250"), "list.txt", "pl").entries) == [
        "dzień",
        "tęcza",
        "słońce",
    ]


@pytest.mark.parametrize(
    ("language", "text", "encoding"),
    [
        ("fr", "école\nhôtel\nélève\n", "mac_roman"),
        ("es", "niños\nperro\nárbol\n", "mac_roman"),
        ("de", "größe\nkäfer\n", "mac_roman"),
        ("en", "слово\nкнига\n", "cp1251"),
        ("en", "crane\nřeřicha\n", "cp1250"),
    ],
)
def test_another_encoding_is_refused_and_never_garbled(language, text, encoding):
    with pytest.raises(Refusal, match="Save it as UTF-8"):
        read(text.encode(encoding), "list.txt", language)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "word,meaning,count\nperro,dog,n/a\nseñor,sir,-\nqueso,cheese,7"),
        ("a.csv", "Español;Inglés\nPerro;Dog\nSeñor;Sir\nQueso;Cheese"),
        ("a.csv", "Year 4 list\nAutumn term\nRoom two\nWord,Meaning\nperro,a dog\nseñor,a man\nqueso,a food"),
        ("a.csv", "Name:,,Date:\nWord,Meaning,\nperro,dog,\nseñor,sir,\nqueso,cheese,"),
        ("a.csv", "Puzzle,Topic,Level\nperro,animal,fácil\nseñor,gente,medio\nqueso,comida,duro"),
        ("a.txt", "#html:true\nperro<br>el perro ladra\tdog\nseñor<br>señores\tsir\n<b>queso</b><div>x</div>\tcheese"),
        ("a.txt", "perro,dog\nseñor,sir, mister\nqueso,cheese, curd, cheddar"),
        ("a.txt", "perro\tdog;señor\tsir;queso\tcheese;"),
        ("a.txt", "perro,dog;señor,sir;queso,cheese;"),
        ("a.txt", "perro (n.) a loyal animal\nseñor (n., formal) some older person\nqueso (n.) something to eat"),
        ("a.txt", "a) perro\nb) señor\nc) queso"),
        ("a.txt", "perro\nse&ntilde;or\nqueso"),
    ],
)
def test_headings_translations_and_notes_are_not_played(name, text):
    entries = reading.read(text.encode(), name, language_of("es")).entries
    assert [each.lower() for each in entries] == ["perro", "señor", "queso"]


def test_a_workbooks_one_column_loses_its_heading():
    book = openpyxl.Workbook()
    for word in ("Word", *THREE):
        book.active.append([word])
    book.save(saved := io.BytesIO())
    assert tuple(reading.read(saved.getvalue(), "a.xlsx", language_of("en")).entries) == THREE


@pytest.mark.parametrize("text", ["apple\n&#" + "1" * 5000 + ";", "\u2003'\u2003 \u2003"])
def test_odd_text_is_read_without_an_error(text):
    assert set(reading.read(text.encode(), "a.txt", language_of("en")).entries) & set(THREE) == set()
