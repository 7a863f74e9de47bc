"""Names of people, games and set-ups: how they are kept, and when two are the same."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from accounts.directions import isolated

# Letters, marks and symbols that draw nothing: fillers, variation selectors and blank patterns.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufff8"
    "\U0001d159\U000e0000-\U000e0fff]"
)
_CONTROL_CODES = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
NOTHING_VISIBLE = "This has nothing visible in it."


def tidy(text: str) -> str:
    """As a name is kept. It may be longer than what was typed."""
    return isolated(" ".join(unicodedata.normalize("NFC", _CONTROL_CODES.sub(" ", text)).split()))


def fold(text: str) -> str:
    """The same for names that differ only in letter case, spacing or what cannot be seen."""
    drawn = "".join(c for c in _BLANKS.sub("", text) if unicodedata.category(c) != "Cf")
    caseless = unicodedata.normalize("NFD", drawn).casefold()
    return " ".join(unicodedata.normalize("NFC", caseless).split())


def is_visible(text: str) -> bool:
    return any(unicodedata.category(c)[0] not in "MZ" for c in fold(_CONTROL_CODES.sub("", text)))


def clean_name(text: str, longest: int, *, field: str = "") -> str:
    """Tidied. An empty name passes. An error is reported under `field`, if there is one."""
    name = tidy(text)
    if text.strip() and not is_visible(name):
        fault = NOTHING_VISIBLE
    elif len(name) > longest:
        fault = (
            f"Stored in Unicode's normal form this has {len(name)} characters, and the limit is {longest}."
        )
    else:
        return name
    raise ValidationError({field: fault} if field else fault)


def clean_names(row: models.Model, fields: Iterable[str]) -> None:
    """`clean_name` for each of these fields of `row`, in place."""
    faults: dict[str, list[ValidationError]] = {}
    for field in fields:
        longest = getattr(row._meta.get_field(field), "max_length", 0)
        try:
            setattr(row, field, clean_name(getattr(row, field), longest, field=field))
        except ValidationError as error:
            error.update_error_dict(faults)
    if faults:
        raise ValidationError(faults)


def holding(rows: "models.QuerySet[Any]", fields: Sequence[str], text: str) -> list[int]:
    """The ids of the rows with `text` in one of `fields`. Neither database folds case in full."""
    wanted = fold(text)
    return [pk for pk, *names in rows.values_list("pk", *fields) if any(wanted in fold(n) for n in names)]


class FoldedField(models.TextField[str, str]):
    """Another field, folded whenever the row is saved, so that a database can look it up."""

    def __init__(self, source: str, **options: Any) -> None:
        self.source = source
        options = {"editable": False, "blank": True, "db_index": True, "default": "", **options}
        super().__init__(**options)

    def deconstruct(self) -> tuple[str, str, Sequence[Any], dict[str, Any]]:
        name, path, _, options = super().deconstruct()
        return name, path, [self.source], options

    def pre_save(self, model_instance: models.Model, add: bool) -> str:
        setattr(model_instance, self.attname, key := fold(getattr(model_instance, self.source)))
        return key
