"""The command line: `python -m tools.wordlists --help`."""

import argparse
import sys
from pathlib import Path

from tools.wordlists.candidates import find_candidates
from tools.wordlists.labels import LabelError, Labels
from tools.wordlists.output import copy_notices, write_lists
from tools.wordlists.recipe import LENGTHS, build
from tools.wordlists.sources import SourceError, Sources

_SHIPPED = Path(__file__).resolve().parents[2] / "engine" / "words"
_PACKAGES = {
    "--letterpress": "the npm package an-array-of-english-words",
    "--cuss": "the npm package cuss",
    "--naughty-words": "the npm package naughty-words",
    "--scowl": "the Debian package scowl",
    "--wordnet": "the Debian package wordnet-base",
    "--wordfreq": "the wheel of the Python package wordfreq",
}


def main() -> None:
    """Build the lists, write them and print their sizes, or else print the candidates."""
    parser = argparse.ArgumentParser(prog="python -m tools.wordlists", description="Build the shipped word lists.")
    for option, package in _PACKAGES.items():
        parser.add_argument(option, type=Path, required=True, metavar="FOLDER", help=f"{package}, unpacked")
    parser.add_argument("--out", type=Path, default=_SHIPPED, metavar="FOLDER", help="default: engine/words")
    parser.add_argument(
        "--candidates",
        action="store_true",
        help="write no lists, and print the words in use that are not valid guesses, with their Zipf frequencies",
    )
    options = parser.parse_args()
    sources = Sources(
        options.letterpress, options.cuss, options.naughty_words, options.scowl, options.wordnet, options.wordfreq
    )

    try:
        lists = build(sources, Labels.read())
        if options.candidates:
            sys.stdout.writelines(f"{word}\t{zipf / 100:.2f}\n" for word, zipf in find_candidates(sources, lists))
            return
        copy_notices(sources.notices(), options.out / "notices")
        write_lists(lists, options.out)
    except OSError as error:
        parser.error(f"{error.filename}: {error.strerror}")
    except (LabelError, SourceError) as error:
        parser.error(str(error))

    for length in LENGTHS:
        answers = sum(len(word) == length for word in lists.answers)
        guesses = sum(len(word) == length for word in lists.guesses)
        sys.stdout.write(f"{length:2} letters: {answers:,} answers, {answers + guesses:,} valid guesses\n")
    levels = ", ".join(f"{len(words):,} {level}" for level, words in lists.levels.items())
    sys.stdout.write(f"{len(lists.familiar):,} familiar, {levels}, {len(lists.definitions):,} defined\n")


if __name__ == "__main__":
    main()
