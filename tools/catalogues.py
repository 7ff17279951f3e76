"""Bring the catalogues in bot/locales up to date with the messages in the code. Name a new language to add its file."""

import argparse
import ast
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, pofile

from bot.views.catalogues import FOLDER

_ROOT = Path(__file__).parents[1]
_FORMS = {"tr": 1, "tr_n": 2}


def template() -> Catalog:
    """Every message that the code can give, with the files that hold it."""
    messages = Catalog(project="Absurdle")
    for file in sorted(path for package in ("bot", "engine") for path in (_ROOT / package).rglob("*.py")):
        for text, notes in _marked(file):
            messages.add(text, None, [(file.relative_to(_ROOT).as_posix(), 0)], auto_comments=notes)
    return messages


def _marked(file: Path) -> Iterator[tuple[str | tuple[str, ...], list[str]]]:
    """Babel's own reader misses a message that has an f-string, or another message, among its values."""
    source = file.read_text("utf-8")
    lines = ["", *source.splitlines()]
    nodes = ast.walk(ast.parse(source)) if "tr(" in source or "tr_n(" in source else ()
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if count := _FORMS.get(getattr(call.func, "id", "")):
            texts = tuple(ast.literal_eval(argument) for argument in call.args[:count])
            _, found, note = lines[call.lineno - 1].partition("# Translators: ")
            yield texts if count > 1 else texts[0], [note] * bool(found)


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
            message.flags -= {"python-format"}  # Babel takes "30% of" for a placeholder
        with (FOLDER / f"{language}.po").open("wb") as file:
            pofile.write_po(file, catalogue, width=120, ignore_obsolete=True, include_lineno=False)
        missing = sum(not all(m.string or [""]) or m.fuzzy for m in catalogue if m.id)
        print(f"{language}: {len(catalogue)} messages, {missing} still to translate")


if __name__ == "__main__":
    main()
