"""Carry the engine's values to and from JSON."""

from typing import Any, TypeVar

import msgspec

Value = TypeVar("Value")


def dump(value: object) -> Any:
    """Plain dicts, lists and numbers, as `json.loads` would give them."""
    return msgspec.json.decode(msgspec.json.encode(value))


def load(kind: type[Value], data: object) -> Value:
    return msgspec.convert(data, kind)
