"""The command line: `python -m tools.wordlists.languages --help`."""

import argparse
import shutil
import sys
from pathlib import Path

from engine.languages import SHIPPED
from tools.wordlists.languages.alphabet import LENGTHS
from tools.wordlists.languages.description import Description, codes
from tools.wordlists.languages.labels import Labels
from tools.wordlists.languages.language import Language
from tools.wordlists.languages.output import write_lists
from tools.wordlists.languages.recipe import Lists, build
from tools.wordlists.languages.sources import Downloads


def main() -> None:
    """Build the lists, write them and print their sizes."""
    parser = argparse.ArgumentParser(
        prog="python -m tools.wordlists.languages", description="Build the shipped word lists other than English."
    )
    parser.add_argument("sources", type=Path, help="a folder with the language's packages unpacked in it")
    parser.add_argument("--language", choices=codes(), action="append", help="default: all of them")
    parser.add_argument("--out", type=Path, default=SHIPPED, metavar="FOLDER", help="default: engine/words")
    options = parser.parse_args()

    for code in options.language or codes():
        try:
            _build(Description.read(code), options.sources, options.out)
        except OSError as error:
            parser.error(f"{error.filename}: {error.strerror}")
        except ValueError as error:
            parser.error(f"{code}/language.toml: {error}")


def _build(description: Description, folder: Path, out: Path) -> None:
    downloads = Downloads(folder, description.sources)
    labels = Labels.read(description.code)
    lists = build(Language.read(description, downloads), downloads.profanities(), labels)
    if empty := set(LENGTHS).difference(map(len, lists.answers)):
        message = f"its sources give no answers of {min(empty)} letters"
        raise ValueError(message)
    if not labels.slurs:
        sys.stderr.write(f"{description.code} has no slurs.txt yet, so slurs may be among its answers and guesses.\n")
    write_lists(description, lists, out / description.code)
    (out / "notices").mkdir(exist_ok=True)
    for name, notice in description.notices.items():
        shutil.copyfile(folder / notice, out / "notices" / f"{name}.txt")
    _report(description.code, lists)


def _report(code: str, lists: Lists) -> None:
    for length in LENGTHS:
        answers = sum(len(word) == length for word in lists.answers)
        guesses = sum(len(word) == length for word in lists.guesses)
        sys.stdout.write(f"{code}, {length} letters: {answers:,} answers, {answers + guesses:,} valid guesses\n")
    levels = ", ".join(f"{len(words):,} {level}" for level, words in lists.levels.items())
    sys.stdout.write(f"{code}: {len(lists.familiar):,} familiar, {levels}, {len(lists.definitions):,} defined\n")


if __name__ == "__main__":
    main()
