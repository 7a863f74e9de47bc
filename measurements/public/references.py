"""How an address names a measurement: `12`, `12v3`, `12:tap` or `12v3:short%20hop`."""

import re
from dataclasses import dataclass
from urllib.parse import quote, unquote

_FORM = re.compile(r"(?P<configuration>[0-9]{1,9})(?:v(?P<version>[0-9]{1,9}))?(?::(?P<variant>.*))?")


class BadReference(ValueError):
    """Its message is for the reader."""


@dataclass(frozen=True)
class Reference:
    configuration: int
    version: int | None = None  # None follows the latest
    variant: str = ""

    def __str__(self) -> str:
        version = "" if self.version is None else f"v{self.version}"
        variant = f":{quote(self.variant, safe='')}" if self.variant else ""
        return f"{self.configuration}{version}{variant}"


def split_list(values: list[str]) -> list[str]:
    """A list may come as a repeated parameter, or in one with spaces or commas. Repeats are dropped."""
    return list(dict.fromkeys(" ".join(values).replace(",", " ").split()))


def parse_references(values: list[str], *, max_count: int) -> list[Reference]:
    named = split_list(values)
    if len(named) > max_count:
        raise BadReference(f"Choose at most {max_count} measurements. This address names {len(named)}.")
    return [_parse(word) for word in named]


def _parse(word: str) -> Reference:
    if not (found := _FORM.fullmatch(word)):
        raise BadReference(
            f"“{word[:40]}” names no measurement. Give its number, as in 12, or a version, as in 12v3."
        )
    version = None if found["version"] is None else int(found["version"])
    return Reference(int(found["configuration"]), version, unquote(found["variant"] or ""))
