"""The command line: `python -m tools.wordlists.languages --help`."""

import argparse
import shutil
import sys
from pathlib import Path

from tools.wordlists.languages.alphabet import LENGTHS, Alphabet
from tools.wordlists.languages.labels import Labels
from tools.wordlists.languages.language import CODES, Language
from tools.wordlists.languages.output import write_lists
from tools.wordlists.languages.recipe import Lists, build
from tools.wordlists.languages.sources import Sources

_SHIPPED = Path(__file__).resolve().parents[3] / "engine" / "words"


def main() -> None:
    """Build the lists, write them and print their sizes."""
    parser = argparse.ArgumentParser(
        prog="python -m tools.wordlists.languages", description="Build the shipped word lists other than English."
    )
    parser.add_argument("sources", type=Path, help="a folder with each package in docs/words.md unpacked in it")
    parser.add_argument("--language", choices=CODES, action="append", help="default: all of them")
    parser.add_argument("--out", type=Path, default=_SHIPPED, metavar="FOLDER", help="default: engine/words")
    options = parser.parse_args()
    sources = Sources(options.sources)

    try:
        for code in options.language or CODES:
            language = Language.read(code, Alphabet.read(_SHIPPED / code / "alphabet.txt"), sources)
            lists = build(language, sources.profanities(code), Labels.read(code))
            write_lists(lists, options.out / code)
            _report(code, lists)
        (options.out / "notices").mkdir(exist_ok=True)
        for name, notice in sources.notices().items():
            shutil.copyfile(notice, options.out / "notices" / name)
    except OSError as error:
        parser.error(f"{error.filename}: {error.strerror}")


def _report(code: str, lists: Lists) -> None:
    for length in LENGTHS:
        answers = sum(len(word) == length for word in lists.answers)
        guesses = sum(len(word) == length for word in lists.guesses)
        sys.stdout.write(f"{code}, {length} letters: {answers:,} answers, {answers + guesses:,} valid guesses\n")
    sys.stdout.write(f"{code}: {len(lists.familiar):,} familiar, {len(lists.crude):,} crude\n")


if __name__ == "__main__":
    main()
