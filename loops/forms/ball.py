import math
from dataclasses import asdict
from typing import Any
from urllib.parse import urlencode

from django import forms

from loops.forms.fields import PlainForm, QueryForm, bounded, one_of
from loops.models import HIGHEST_FPS, LOWEST_FPS
from loops.motion.ball import SPACINGS, Ball
from publishing.text import number

USUAL = Ball()
PLACES = 3


class BallForm(PlainForm):
    frames = bounded("Frame count", 4, 120, whole=True, initial=USUAL.frames)
    fps = bounded("Rate", LOWEST_FPS, HIGHEST_FPS, unit="fps", initial=USUAL.fps)
    drop = bounded("Drop", 20, 600, unit="px", initial=USUAL.drop)
    radius = bounded("Radius", 2, 60, unit="px", initial=USUAL.radius)
    squash = bounded("Squash", 0.3, 1, initial=USUAL.squash, help_text="Height on the floor. 1 is no squash.")
    spacing = one_of("Spacing", {key: each.name for key, each in SPACINGS.items()}, initial=USUAL.spacing)
    travel = bounded("Sideways travel", 0, 40, unit="px a frame", initial=USUAL.travel)
    wrap = forms.BooleanField(label="Wrap round the edges", required=False, initial=USUAL.wrap)

    def clean(self) -> dict[str, Any]:
        for name, value in self.cleaned_data.items():
            if isinstance(value, float):
                self.cleaned_data[name] = int(value) if value.is_integer() else round(value, PLACES)
        ball = self.ball
        # The picture is as wide as one loop's travel, and must have room for the ball.
        min_travel = math.ceil(400 * ball.radius * ball.stretch / ball.frames) / 100
        if not self.errors and ball.wrap and 0 < ball.travel < min_travel:
            self.add_error(
                "travel",
                f"To wrap, Sideways travel must be at least {number(min_travel)} px a frame for this ball. "
                "More frames or a smaller radius would lower that.",
            )
        return self.cleaned_data

    @property
    def ball(self) -> Ball:
        return Ball(**self.cleaned_data)


class MakerForm(QueryForm, BallForm):
    @property
    def query(self) -> str:
        """Every value, so that a link keeps its meaning if the defaults change."""
        values = {**asdict(self.ball), "wrap": "on" if self.ball.wrap else ""}
        return urlencode({name: value for name, value in values.items() if value != ""})
