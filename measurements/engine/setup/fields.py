"""JSON as people type and save it, read field by field so that a message can name the one at fault."""

import json
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from typing import TypeVar

from measurements.engine.refusal import Refusal

Choice = TypeVar("Choice", bound=str)

MAX_BYTES = 1_000_000
NEAR_MISS = 0.8  # likeness at which an unknown name is taken for a slip, and not for a note
# A comma before three digits may mark thousands, so it is not taken for a decimal mark.
NUMBER = re.compile(r"[+-]?(\d+(\.\d*|,\d{1,2})?|\.\d+)(e[+-]?\d+)?", re.ASCII)
STRING = r'("(?:[^"\\\n]|\\.)*"?)'


def bad_setup(message: str) -> Refusal:
    return Refusal("bad_setup", message)


def plain_name(name: str) -> str:
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", name).casefold())


class _Members(list[tuple[str, object]]):
    """A JSON object that keeps its repeated names."""


def parse_json(data: bytes) -> object:
    if len(data) > MAX_BYTES:
        raise bad_setup(
            "The setup is over 1 MB, so it is not a setup file. Give the small JSON file of marks."
        )
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", "replace")
    text = re.sub(r"\r\n?", "\n", text).lstrip("\ufeff").rstrip("\0\x1a").replace("\xa0", " ")
    if not text.strip():
        raise bad_setup("The setup is empty. Give the marks as a JSON object, or leave the file out.")
    if '"' not in text:
        text = re.sub("[“”„]", '"', text)
    try:
        # Whole numbers as floats too: Python refuses very long integers with an error of its own.
        return json.loads(_without_extras(text), object_pairs_hook=_Members, parse_int=float)
    except json.JSONDecodeError as error:
        line = text.split("\n")[error.lineno - 1]
        near = _quote(line[max(error.colno - 25, 0) : error.colno + 15].strip())
        raise bad_setup(
            f"The setup is not valid JSON at line {error.lineno}, column {error.colno}, near {near}: "
            f"{error.msg.removesuffix(' at')}. Correct it there."
        ) from error
    except RecursionError as error:
        raise bad_setup("The setup is nested too deeply to be a setup file.") from error


def _without_extras(text: str) -> str:
    """Blank out line comments, Markdown fences and trailing commas. The rest keeps its line and column."""
    for extra in (r"//.*|```\w*", r",(?=\s*[\]}])"):
        text = re.sub(f"{STRING}|{extra}", lambda found: found[1] or " " * len(found[0]), text)
    return text


@dataclass(frozen=True)
class Field:
    name: str
    value: object

    def wrong(self, expected: str) -> Refusal:
        return bad_setup(f"{self.name or 'The setup'} must be {expected}, but it is {_describe(self.value)}.")

    def members(self, required: Sequence[str], optional: Sequence[str] = ()) -> dict[str, "Field"]:
        """The known members that have a value. Others are ignored, unless they look misspelt."""
        pairs = self._pairs()
        if pairs is None:
            raise self.wrong(f"an object with {', '.join(required or optional)}")
        known = {plain_name(name): name for name in (*required, *optional)}
        given: dict[str, object] = {}
        unknown = []
        for key, value in pairs:
            if (name := known.get(plain_name(str(key)))) is None:
                unknown.append(str(key))
            elif name in given:
                raise bad_setup(f"{self._path(name)} is given twice. Keep one.")
            else:
                given[name] = value
        absent = [plain for plain, name in known.items() if name not in given]
        for key in unknown:
            for near in get_close_matches(plain_name(key), absent, 1, NEAR_MISS):
                raise bad_setup(f"{_quote(key)} is not a field. Did you mean {self._path(known[near])}?")
        fields = {name: Field(self._path(name), value) for name, value in given.items() if not _blank(value)}
        if missing := [self._path(name) for name in required if name not in fields]:
            raise bad_setup(f"The setup has no {', '.join(missing)}. Add what is missing.")
        return fields

    def items(self, names: Sequence[str]) -> list["Field"]:
        """A list with one item for each name, or an object with those names."""
        if self._pairs() is not None:
            fields = self.members(names)
            return [fields[name] for name in names]
        if not isinstance(self.value, list | tuple) or len(self.value) != len(names):
            raise self.wrong(f"a list of {len(names)}, [{', '.join(names)}]")
        return [Field(self._path(name), value) for name, value in zip(names, self.value, strict=True)]

    def number(self, low: float, high: float, unit: str = "") -> float:
        value = self.value
        if isinstance(value, str):
            text = unicodedata.normalize("NFKC", value).lower().replace("−", "-").strip()
            if NUMBER.fullmatch(text := text.removesuffix(unit).strip()):
                value = float(text.replace(",", "."))
        if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
            raise self.wrong(f"a number from {low} to {high}")
        return float(value)

    def whole_number(self, low: int, high: int) -> int:
        with suppress(Refusal):
            if (value := self.number(low, high)).is_integer():
                return int(value)
        raise self.wrong(f"a whole number from {low} to {high}")

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.wrong("text in quotes")
        return unicodedata.normalize("NFC", self.value).strip()

    def choice(self, choices: Sequence[Choice]) -> Choice:
        for choice in choices:
            if isinstance(self.value, str) and plain_name(self.value) == choice:
                return choice
        raise self.wrong(f"{', '.join(choices[:-1])} or {choices[-1]}")

    def _pairs(self) -> Iterable[tuple[object, object]] | None:
        if isinstance(self.value, Mapping):
            return self.value.items()
        return self.value if isinstance(self.value, _Members) else None

    def _path(self, name: str) -> str:
        return f"{self.name}.{name}" if self.name else name


def _blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def _describe(value: object) -> str:
    if isinstance(value, Mapping | _Members):
        return "an object"
    if isinstance(value, list | tuple):
        return f"a list of {len(value)}"
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    if isinstance(value, int | float):
        return "far out of range" if abs(value) > 1e300 else f"{value:.10g}"
    return _quote(str(value))


def _quote(text: str) -> str:
    """Short, and safe for a terminal or a database whatever the file held."""
    shown = "".join(letter if letter.isprintable() else "?" for letter in text[:40])
    return f"“{shown}{'…' * (len(text) > 40)}”"
