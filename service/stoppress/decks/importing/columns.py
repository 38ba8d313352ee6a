"""Which row of a table is its header, and which columns hold the headline and the link."""

import re
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from stoppress.decks.importing.rows import Row
from stoppress.decks.tabloid import DeckError

HEADER_WITHIN = 30
MAX_COLUMNS = 200
_SAMPLE = 200
_HEADLINE = ("headline", "title", "heading", "titular", "text")
_QUALIFIERS = {"article", "news", "post", "story", "page", "item", "full", "original"}
_LINK = ("url", "link", "source", "permalink", "href")
_ADDRESS = re.compile(r"(https?://|www\.)\S+", re.IGNORECASE)
_NAME_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


class Line(NamedTuple):
    where: str
    cells: Sequence[str]


class Header(NamedTuple):
    weight: int
    position: int


class Record(NamedTuple):
    where: str
    fields: Mapping[str, str]


def is_link(text: str) -> bool:
    return bool(_ADDRESS.fullmatch(text.strip()))


def find_header(lines: Sequence[Line], column: str | None) -> Header | None:
    """The row that names the headline column. A title above it fills fewer cells."""
    found = []
    for index, line in enumerate(lines[:HEADER_WITHIN]):
        names = [cell for cell in line.cells[:MAX_COLUMNS] if cell.strip()]
        if _heads(names, column):
            found.append(Header(len(names) + len(_named(names, _LINK)), index))
    return max(found, key=lambda header: header.weight, default=None)


def _heads(names: Sequence[str], column: str | None) -> bool:
    if column and not _is_position(column, names):
        return any(_same(name, column) for name in names)
    return _is_header(names)


def _is_position(column: str, cells: Sequence[str]) -> bool:
    """A cell that says "2" is data, unless its row is a data frame's header: 0, 1, 2."""
    names = [cell for cell in cells if cell]
    is_numbered = bool(names) and names == [str(number) for number in range(len(names))]
    return column.isdecimal() and 0 < int(column) <= MAX_COLUMNS and not is_numbered


def _is_header(cells: Sequence[str]) -> bool:
    """Tells "id, Article title" from "Boxer loses fight, keeps title"."""
    named = _named(cells, _HEADLINE)
    if not named or any(map(is_link, cells)) or "[" in named[0]:
        return False
    words = named[0].lower().split()
    is_label = _QUALIFIERS.issuperset(words[:-1]) or "headline" in named[0].lower()
    return len(words) == 1 or (is_label and all(len(cell.split()) <= 3 for cell in cells))


def table_rows(lines: Sequence[Line], column: str | None) -> list[Row]:
    """The rows of a table, with or without a header."""
    if header := find_header(lines, column):
        top, body = lines[header.position].cells, lines[header.position + 1 :]
    else:
        top, body = (), lines
    names = [name.strip() for name in top[:MAX_COLUMNS]]
    names += [""] * (MAX_COLUMNS - len(names))
    for index, name in enumerate(names):
        if not name or name in names[:index]:
            names[index] = f"{name} ({index + 1})" if name else f"column {index + 1}"
    if column and _is_position(column, top) and int(column) <= len(top):
        column = names[int(column) - 1]
    records = [
        Record(line.where, dict(zip(names, line.cells, strict=False)))
        for line in body
        if line.cells != top
    ]
    return record_rows(records, column)


def record_rows(records: Sequence[Record], column: str | None) -> list[Row]:
    samples = _samples(records)
    if not samples:
        return []
    expected = [] if column else _named(records[0].fields, _HEADLINE)
    if expected and not any(name in samples for name in expected):
        raise DeckError(f"the column {expected[0]!r} is empty.")
    headline = _chosen(samples, column) if column else _headline_column(samples)
    others = [name for name in samples if name != headline]
    links = [name for name in others if any(map(is_link, samples[name]))]
    link = next(iter(_named(links, _LINK) or links), "")
    answer = next((name for name in others if _same(name, "answer")), "")
    story = next((name for name in others if _same(name, "story")), "")
    return [
        Row(where, *(fields.get(name, "") for name in (headline, link, answer, story)))
        for where, fields in records
    ]


def _samples(records: Sequence[Record]) -> dict[str, list[str]]:
    """Each column's first few values that are not empty."""
    samples: dict[str, list[str]] = {}
    for record in records:
        for name, value in record.fields.items():
            if name and value.strip() and len(values := samples.setdefault(name, [])) < _SAMPLE:
                values.append(value)
    return samples


def _chosen(samples: Mapping[str, Sequence[str]], column: str) -> str:
    for name in samples:
        if _same(name, column) or name == f"column {column}":
            return name
    raise DeckError(f"no column {column!r} has any text. There are {_described(samples, samples)}.")


def _headline_column(samples: Mapping[str, Sequence[str]]) -> str:
    wordy = [
        name for name, values in samples.items() if fmean(len(v.split()) for v in values) >= 2.5
    ]
    names = _named(samples, _HEADLINE) or wordy
    if len(names) == 1 or len(samples) == 1:
        return next(iter(names or samples))
    raise DeckError(
        f"cannot tell which column holds the headlines: {_described(names or samples, samples)}. "
        'Name it "headline", or choose it with --column NAME (or its number).'
    )


def _described(names: Iterable[str], samples: Mapping[str, Sequence[str]]) -> str:
    return ", ".join(f"{name[:40]!r} ({samples[name][0][:30]!r})" for name in list(names)[:8])


def _named(names: Iterable[str], wanted: Sequence[str]) -> list[str]:
    """The names that best match a wanted word: "Title" beats "Job title" and "Text"."""
    ranks = {}
    for name in names:
        words = [word.lower().removesuffix("s") for word in _NAME_WORD.findall(name[:80])]
        if matches := [rank for rank, word in enumerate(wanted) if word in words]:
            ranks[name] = (matches[0], len(words))
    best = min(ranks.values(), default=None)
    return [name for name, rank in ranks.items() if rank == best]


def _same(name: str, wanted: str) -> bool:
    return name.strip().casefold() == wanted.strip().casefold()
