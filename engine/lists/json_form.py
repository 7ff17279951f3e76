"""Lists in JSON: one document, or one to a line."""

import json
from collections.abc import Iterator
from typing import Any

from engine.lists.entries import LIST_NAMES, WORD_HEADINGS, Listing, are_varied, is_number
from engine.spelling import normalise

_FEW_KEYS = 20  # an object with more is a map from words


def read(text: str) -> Listing | None:
    body = "\n".join(line for line in text.split("\n") if not line.lstrip().startswith(("#", "//"))).strip()
    for document in (body, f"[{','.join(filter(str.strip, body.splitlines()))}]") if body[:1] in ("[", "{") else ():
        passed_over: list[str] = []
        try:
            words = list(_words(json.loads(document), passed_over))
        except (ValueError, RecursionError):
            continue
        numbered = reversed(list(enumerate(text.split("\n"), 1)))
        lines = {quoted: number for number, line in numbered for quoted in line.split('"')[1::2]}
        return Listing.of([(lines.get(word, 1), word) for word in words], passed_over[:9])
    return None


def _words(value: object, passed_over: list[str]) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _words(_in_an_object(value, passed_over), passed_over)
    elif isinstance(value, list):
        for item in _in_an_array(value, passed_over):
            yield from _words(item, passed_over)


def _in_an_object(fields: dict[str, Any], passed_over: list[str]) -> object:
    """Find the words in an object that wraps lists, numbers its words, or maps each word to a count or a meaning."""
    if all(map(is_number, fields)):
        return list(fields.values())
    inner = {key: value for key, value in fields.items() if isinstance(value, list | dict)}
    lists = [value for value in inner.values() if isinstance(value, list)]
    if len(fields) < _FEW_KEYS and (named := next((key for key in inner if normalise(key) in LIST_NAMES), None)):
        passed_over += inner.keys() - {named}
        return inner[named]
    return lists if lists and (len(fields) < _FEW_KEYS or all(len(key) <= 2 for key in fields)) else list(fields)


def _in_an_array(items: list[Any], passed_over: list[str]) -> list[Any]:
    """Take the field of words from each record, or the first text from each row that has a number."""
    records = [item for item in items if isinstance(item, dict)]
    if len(records) == len(items) and (field := _field_of_words(records[:200])) is not None:
        passed_over += records[0].keys() - {field}
        return [_first_text(record.get(field)) for record in records]
    is_a_row = [isinstance(item, list) and any(isinstance(cell, int | float) for cell in item) for item in items]
    return [_first_text(item) if row else item for item, row in zip(items, is_a_row, strict=True)]


def _field_of_words(records: list[dict[str, Any]]) -> str | None:
    first = records[0] if records else {}
    by_name = {normalise(key): key for key, value in first.items() if isinstance(value, str | dict)}
    if named := next((by_name[heading] for heading in WORD_HEADINGS if heading in by_name), None):
        has_a_list = isinstance(first.get("words"), list)  # a named group
        return None if has_a_list else named
    texts = (key for key, value in first.items() if isinstance(value, str) and value.isalpha())
    return next((key for key in texts if are_varied([str(record.get(key)) for record in records])), None)


def _first_text(value: object) -> object:
    cells = list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else [value]
    return next((cell for cell in cells if isinstance(cell, str)), None)
