"""Hands `measurements.display` to the templates."""

from typing import Any

from django import template

from measurements.display import curves, ledge, windows, words
from measurements.engine.results import JUMP_FIGURES, Figure, Result
from measurements.snapshot import PooledRun, PooledTrial

register = template.Library()

register.filter("worded", words.word_figure)
register.filter("span", words.span)
register.filter("case_name", words.case_name)
register.filter("window_row", windows.window_row)
register.filter("cause_name", lambda cause: words.CAUSES.get(cause, cause))
register.filter("checklist_name", lambda key: words.CHECKLIST.get(key, key))
register.filter("rate_source", lambda source: words.RATE_SOURCES.get(source, source))
register.filter("figure_name", lambda name: words.FIGURES.get(name, (name,))[0])
register.simple_tag(curves.height_chart, name="height_chart")
register.simple_tag(ledge.ledge_crop, name="ledge_crop")


@register.simple_tag
def figure_rows(result: Result, *names: str) -> list[dict[str, Any]]:
    """Those of `names` that `result` has, or by default the jump's figures."""
    return [
        {
            "key": name,
            "name": words.FIGURES[name][0],
            "meaning": words.FIGURES[name][1],
            "figure": result.figures[name],
        }
        for name in names or JUMP_FIGURES
        if name in result.figures
    ]


@register.simple_tag
def window_parts(name: str, figure: Figure) -> list[tuple[str, Figure]]:
    return [(words.part_name(name, part), part) for part in figure.parts] or [("", figure)]


@register.filter
def of_kind(run: PooledRun, kinds: str) -> list[PooledTrial]:
    return [trial for trial in run.trials if trial.measured.kind in kinds.split()]


@register.filter
def jump_counts(trial: PooledTrial) -> list[str]:
    counts = trial.measured.counts
    return [words.span(counts[name]) if name in counts else "–" for name in JUMP_FIGURES[1:]]


@register.filter
def remarks(trial: PooledTrial) -> str:
    left_out = trial.left_out and f"Left out. {trial.left_out}"
    doubts = (
        "" if trial.measured.note else " ".join(f"{words.CAUSES[cause]}." for cause in trial.measured.doubts)
    )
    return " ".join(filter(None, [left_out, trial.measured.note, doubts]))
