"""Bring the catalogues in bot/locales up to date with the messages in the code. Name a new language to add its file."""

import argparse
from pathlib import Path

from babel.messages import Catalog, pofile
from babel.messages.extract import extract_from_file

from bot.render.catalogues import FOLDER

_ROOT = Path(__file__).parents[1]
_KEYWORDS = {"tr": (1,), "tr_n": (1, 2)}
_FLAG = "python-brace-format"


def template() -> Catalog:
    """Every message that the code can give, with the files that hold it."""
    messages = Catalog(project="Absurdle")
    for file in sorted(path for package in ("bot", "engine") for path in (_ROOT / package).rglob("*.py")):
        if "tr(" not in (source := file.read_text("utf-8")) and "tr_n(" not in source:
            continue
        for _, text, comments, _ in extract_from_file(
            "python", file, _KEYWORDS, ["Translators:"], strip_comment_tags=True
        ):
            place = file.relative_to(_ROOT).as_posix()
            message = messages.add(text, None, [(place, 0)], auto_comments=comments)
            message.flags = {_FLAG} if "{" in str(text) else set()  # Babel would take "30% of" for a placeholder
    return messages


def read(language: str) -> Catalog:
    with (FOLDER / f"{language}.po").open("rb") as file:
        return pofile.read_po(file)


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.catalogues", description=__doc__)
    parser.add_argument("new", nargs="*", metavar="CODE", help="such as it")
    known, messages = {file.stem for file in FOLDER.glob("*.po")}, template()
    for language in sorted(known | set(parser.parse_args().new)):
        heading = f"# Absurdle's messages in {language}."
        catalogue = read(language) if language in known else Catalog(language, header_comment=heading, fuzzy=False)
        catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
        for message in filter(lambda each: each.id, catalogue):
            message.flags -= {"python-format"}
        with (FOLDER / f"{language}.po").open("wb") as file:
            pofile.write_po(file, catalogue, width=120, ignore_obsolete=True, include_lineno=False)
        missing = sum(not all(m.string or [""]) or m.fuzzy for m in catalogue if m.id)
        print(f"{language}: {len(catalogue)} messages, {missing} still to translate")


if __name__ == "__main__":
    main()
