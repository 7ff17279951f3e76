"""The command line: `python -m tools.wordlists --help`."""

import argparse
import sys
from pathlib import Path

from engine.languages import ENGLISH, SHIPPED
from tools.wordlists.description import Description, codes
from tools.wordlists.downloads import Downloads
from tools.wordlists.english import recipe as english
from tools.wordlists.english.candidates import find_candidates
from tools.wordlists.general import recipe as general
from tools.wordlists.labels import Labels
from tools.wordlists.output import copy_notices, summary, write_lists


def main() -> None:
    """Build each language's lists, write them and print their sizes."""
    parser = argparse.ArgumentParser(prog="python -m tools.wordlists", description="Build the shipped word lists.")
    parser.add_argument("codes", nargs="*", metavar="CODE", help=f"default: {' '.join(codes())}")
    parser.add_argument("--sources", type=Path, required=True, metavar="FOLDER", help="holds the unpacked packages")
    parser.add_argument("--out", type=Path, default=SHIPPED, metavar="FOLDER", help="default: engine/words")
    parser.add_argument(
        "--candidates",
        action="store_true",
        help="write no lists, and print the English words in use that are not valid guesses, with Zipf frequencies",
    )
    options = parser.parse_args()
    available = [ENGLISH] if options.candidates else codes()
    if unknown := [code for code in options.codes if code not in available]:
        parser.error(f"invalid code: {unknown[0]} (choose from {', '.join(available)})")

    for code in available:
        try:
            if code in options.codes or not options.codes:
                _build(Description.read(code), options)
        except OSError as error:
            parser.error(f"{error.filename}: {error.strerror}")
        except ValueError as error:
            parser.error(f"{code}: {error}")


def _build(description: Description, options: argparse.Namespace) -> None:
    downloads, labels = Downloads(options.sources, description.sources), Labels.read(description.code)
    build = english.build if description.code == ENGLISH else general.build
    lists = build(description, downloads, labels)
    if options.candidates:
        found = find_candidates(description.alphabet, downloads, lists)
        sys.stdout.writelines(f"{word}\t{zipf / 100:.2f}\n" for word, zipf in found)
        return
    if empty := set(description.alphabet.lengths).difference(map(len, lists.answers)):
        message = f"the sources give no answers of {min(empty)} letters"
        raise ValueError(message)
    if not labels.slurs:
        sys.stderr.write(f"{description.code} has no slurs.txt yet, so slurs may be among its answers and guesses.\n")
    copy_notices(description, options.sources, options.out)
    write_lists(description, lists, options.out)
    sys.stdout.writelines(summary(description, lists))


if __name__ == "__main__":
    main()
