"""Prove the best openers of a language's shipped lists, and save them in the book: `python -m tools.openers`."""

import argparse
import json
import time
from dataclasses import asdict

from engine import Lexicon
from engine.languages import ENGLISH, codes, language_of
from engine.solver import book
from engine.solver.openers import find_openers


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.openers", description=__doc__)
    parser.add_argument("lengths", nargs="*", type=int, help="by default, all of the language's")
    parser.add_argument("--language", choices=codes(), default=ENGLISH)
    parser.add_argument("--effort", type=int, default=7200, help="for each search, in seconds of work")
    options = parser.parse_args()
    for length in options.lengths or language_of(options.language).lengths:
        lexicon, began = Lexicon.load(length, language=options.language), time.monotonic()
        found = find_openers(lexicon, options.effort, polite=True)
        book.read.cache_clear()
        entries = {id_: each for id_, each in book.read().items() if each.lists != found.lists} | {lexicon.id: found}
        in_order = sorted(entries.items(), key=lambda entry: (entry[1].lists[:2], int(entry[1].lists[3:])))
        rows = [f"{json.dumps(id_)}: {json.dumps(asdict(each), ensure_ascii=False)}" for id_, each in in_order]
        book.FILE.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")
        print(f"{found}, in {time.monotonic() - began:.0f} s", flush=True)


if __name__ == "__main__":
    main()
