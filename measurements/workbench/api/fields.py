from typing import Any

from rest_framework import serializers as s

from publishing.addresses import absolute_url


class IdField(s.PrimaryKeyRelatedField[Any]):
    def __init__(self, **options: Any) -> None:
        super().__init__(pk_field=s.IntegerField(min_value=1, max_value=2**63 - 1), **options)


class PageField(s.URLField):
    def __init__(self) -> None:
        super().__init__(source="get_absolute_url", read_only=True)

    def to_representation(self, value: str) -> str:
        return absolute_url(self.context["request"], value)


def optional_text(longest: int, help_text: str | None = None) -> s.CharField:
    return s.CharField(max_length=longest, required=False, allow_blank=True, help_text=help_text)


class RateField(s.FloatField):
    def to_internal_value(self, data: Any) -> float:
        rate = super().to_internal_value(data)
        if rate != rate:  # NaN passes every limit
            self.fail("invalid")
        return rate
