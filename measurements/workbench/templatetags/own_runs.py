"""Words and tokens for a contributor's pages."""

import re

from django import template

from accounts.models import User
from measurements.charts import words
from measurements.charts.figures import DisplayFigure
from measurements.models import RigCheck, Run
from measurements.services import rate_checks, standing
from measurements.workbench.to_film import steps_for
from measurements.workbench.views.deleting import deletion_receipt

register = template.Library()
register.filter("deletion_receipt", deletion_receipt)
register.filter("filming_steps", steps_for)
register.filter("flips_step", standing.flips_step)

SETUP_FIELDS = {"capture_fps": "the capture rate", "game_fps": "the game's frame rate"}


@register.filter
def without_field_names(message: str) -> str:
    """The engine's refusals name a setup file's fields, which mean nothing on a page."""
    names = "|".join(SETUP_FIELDS)
    message = re.sub(rf" \(({names})\)", "", message)
    return re.sub(rf"(?<!`)\b({names})\b", lambda found: SETUP_FIELDS[found[1]], message)


@register.filter
def check_awaiting_clip(user: User) -> RigCheck | None:
    """Only their latest, since they have given up on any before it."""
    latest = user.rig_checks.brief().order_by("pk").last()
    return latest if latest and latest.verdict == RigCheck.Verdict.WAITING and not latest.clip_id else None


@register.filter
def game_rate_seen(run: Run) -> float | None:
    """Where the picture contradicts the game's rate, and the capture rate cannot be the cause."""
    mismatch = rate_checks.mismatch(run)
    return mismatch.game_fps if mismatch and not mismatch.capture_fps else None


@register.filter
def so_far(figure: DisplayFigure) -> str:
    """Whether a figure is settled, and if not, what is known of it."""
    least, most = figure.min, figure.max
    if figure.status == "exact":
        return f"Settled{_scope(figure)}."
    if figure.status == "disagree":
        return f"The trials disagree: {figure.detail}."
    if figure.status == "range":
        return f"It depends on the {'speed' if figure.name == 'coyote' else 'direction held'}."
    if not (figure.is_measured and figure.trials):
        return "Not measured yet."
    if most is None:
        return f"Not settled yet: at least {words.frames(least)}." if least else "Not settled yet."
    if least == most:
        return f"Not settled yet: {words.frames(most)} so far."
    return f"Not settled yet: between {least or 0} and {words.frames(most)}."


def _scope(figure: DisplayFigure) -> str:
    """A window is settled only for the speeds or cases that were filmed."""
    parts = [part.part for part in figure.parts if part.status == "exact"]
    if figure.name == "coyote":
        return f" at {words.counted(len(parts), 'speed')}"
    if figure.name == "buffer":
        return f" for: {'; '.join(words.case_name(case).lower() for case in parts)}"
    return ""
