"""The rules that decide which of a Wiktionary's senses are shown."""

import gzip

import pytest

from engine.languages import SHIPPED
from tools.wordlists.description import Description
from tools.wordlists.general.senses import is_good, shortened
from tools.wordlists.labels import Labels


@pytest.mark.parametrize(
    ("code", "word", "sense"),
    [
        ("fr", "yeux", "Pluriel d’œil"),
        ("de", "häuser", "Nominativ Plural des Substantivs Haus"),
        ("fr", "recul", "Action de reculer"),
        ("de", "mutig", "voller Mutigkeit"),
        ("de", "logo", "Erkennungszeichen für eine Institution oder"),
        ("de", "prägen", "(Druckwesen, Münzwesen"),
        ("fr", "pharaon", "Souverain de l’ antique"),
        ("de", "grün", "Farbe der Wellenlänge 520&ndash;565 nm"),
        ("de", "süss", "Druckersprache: erledigte Arbeit"),
        ("de", "köter", "abwertend: Hund"),
        ("fr", "ordure", "Tas de merde"),
        ("fr", "vide", ""),
    ],
)
def test_a_poor_sense_is_dropped(code, word, sense):
    assert not is_good(word, sense, Description.read(code), {"merde"})


@pytest.mark.parametrize(
    ("code", "word", "sense"),
    [
        ("fr", "baffe", "Gifle"),
        ("fr", "depuis", "À partir de"),
        ("fr", "bond", "Action de bondir, de s’élever brusquement dans les airs, saut"),
        ("de", "krach", "ohne Plural: sehr lautes (und unangenehmes) Geräusch"),
    ],
)
def test_a_plain_sense_is_kept(code, word, sense):
    assert is_good(word, sense, Description.read(code), {"merde"})


def test_a_long_sense_is_cut_only_where_a_clause_ends():
    rest = "und so weiter " * 12
    assert shortened(f"Gerät zur Reinigung; {rest}") == "Gerät zur Reinigung"
    assert shortened(f"Gerät, auf welchem Borsten (aus Haar) {rest}") == ""
    assert shortened(f"Gerät zur Reinigung, z. B. Besen {rest}") == ""


@pytest.mark.parametrize("code", ["de", "fr"])
def test_the_shipped_definitions_follow_the_rules_and_the_labels(code):
    description = Description.read(code)
    rows = gzip.decompress((SHIPPED / code / "definitions.tsv.gz").read_bytes()).decode().splitlines()
    senses = dict(row.split("\t\t") for row in rows)
    assert [word for word, sense in senses.items() if not is_good(word, sense, description, set())] == []
    assert not senses.keys() & map(description.alphabet.fold, Labels.read(code).undefined)
