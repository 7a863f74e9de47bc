from typing import Any

from django import template

from measurements.charts.words import FIGURES, HEADLINES
from publishing.addresses import absolute_url

register = template.Library()


@register.simple_tag(takes_context=True)
def absolute(context: Any, path: str) -> str:
    return absolute_url(context["request"], path)


@register.simple_tag
def headlines() -> list[tuple[str, str]]:
    return [(key, FIGURES[key][0]) for key in HEADLINES]
