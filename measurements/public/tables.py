"""Dataclasses as CSV. A value that is a list or an object becomes JSON in its cell."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, get_args, get_type_hints

import msgspec

from publishing.tables import Cell, Column

_TYPES: dict[object, Any] = {
    bool: "boolean",
    bool | None: "boolean",
    int: "integer",
    int | None: "integer",
    float: "number",
    float | None: "number",
}


@cache
def columns(shape: type) -> list[Column]:
    """Every field of `shape` must be annotated with its description."""
    hints = {name: get_args(hint) for name, hint in get_type_hints(shape, include_extras=True).items()}
    return [
        Column(name, _TYPES.get(kind, "string"), meta.description) for name, (kind, meta) in hints.items()
    ]


def cells(records: Iterable[object]) -> Iterator[list[Cell]]:
    return ([cell(value) for value in vars(record).values()] for record in records)


def cell(value: object) -> Cell:
    if value is None or isinstance(value, (str, int, float)):
        return value
    return msgspec.json.encode(value).decode() if value else None
