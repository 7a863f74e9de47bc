"""Hands `measurements.charts` to the templates."""

from functools import cache, lru_cache

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from measurements.charts import curves, figures, ledge, shapes, timeline, trials, windows, words
from measurements.engine.results import JUMP_FIGURES, Figure
from measurements.snapshot import Pool

register = template.Library()
# A table asks for the same few scraps of markup hundreds of times.
remembered = lru_cache(maxsize=4096, typed=True)

register.filter("worded", words.word_figure)
register.filter("frame_span", words.frame_span)
register.filter("case_name", words.case_name)
register.filter("provenance", words.provenance)
register.filter("firing", figures.firing)
register.filter("window_row", windows.window_row)
register.filter("window_shapes", shapes.window_shapes)
register.filter("bar_shapes", shapes.bar_shapes)
register.filter("timeline", timeline.timeline)
register.filter("jump_lines", trials.jump_lines)
register.filter("press_lines", trials.press_lines)
register.filter("cause_name", lambda cause: words.CAUSES.get(cause, cause))
register.filter("checklist_name", lambda key: words.CHECKLIST.get(key, key))
register.filter("rate_source", lambda source: words.RATE_SOURCES.get(source, source))
register.filter("figure_name", lambda name: words.FIGURES.get(name, (name,))[0])
register.simple_tag(curves.height_chart, name="height_chart")
register.simple_tag(ledge.ledge_crop, name="ledge_crop")


@register.simple_tag
def figure_rows(pool: Pool, *names: str) -> list[figures.Shown]:
    """Those of `names` that `pool` has, or by default the jump's figures."""
    return figures.show_measured(pool, names or JUMP_FIGURES)


@register.filter
def window_parts(shown: figures.Shown) -> list[tuple[str, Figure | None]]:
    return [*shown.parts] or [("", shown.figure)]


@register.filter
@cache
def definition(key: str) -> str:
    return f"{reverse('method')}#{key}"


@register.filter
@remembered
def term(text: str, key: str) -> SafeString:
    """`text`, linked to the definition of `key`."""
    return format_html('<a class="term" href="{}">{}</a>', definition(key), text)


@register.filter
def case_term(text: str, case: str) -> str:
    return term(text, f"case-{case}") if case in words.CASES else text


@register.filter
def value(figure: Figure) -> SafeString:
    """A figure's frames, never without its qualifier."""
    return _value(words.word_figure(figure), figure.status, figure.discarded)


@register.filter
def qualified(shown: figures.Shown) -> SafeString:
    """A figure's value with its caveats and its milliseconds."""
    if shown.figure is None:
        return SafeString('<span class="unmeasured">Not measured</span>')
    return _qualified(
        words.word_figure(shown.figure), shown.figure.status, shown.figure.discarded, *shown.caveats
    )


@remembered
def _value(said: words.Worded, status: str, discarded: bool) -> SafeString:
    if discarded:
        return format_html('<span class="value discarded">{}</span>', term(said.value, "discarded"))
    frames = format_html('<span class="value {}">{}</span>', status, said.value)
    return frames + _tag(said.qualifier, status) if said.qualifier else frames


@remembered
def _qualified(said: words.Worded, status: str, discarded: bool, *caveats: tuple[str, str]) -> SafeString:
    markup = _value(said, status, discarded)
    for caveat in caveats:
        markup += _tag(*caveat)
    return markup + format_html(' <span class="ms">{}</span>', said.milliseconds)


def _tag(text: str, key: str) -> SafeString:
    return format_html(' <a class="tag {}" href="{}">{}</a>', key, definition(key), text)
