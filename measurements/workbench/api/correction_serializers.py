from rest_framework import serializers as s

from measurements.models import Correction
from measurements.workbench.api.fields import RateField, optional_text
from measurements.workbench.api.values import (
    CorrectedValuesSerializer,
    PlainSerializer,
    integers,
)


class FlipsSerializer(PlainSerializer):
    trials = integers(help_text="The numbers of all the trials in which the direction flipped in time.")


class ChangeSerializer(PlainSerializer):
    action = s.ChoiceField(
        Correction.Action.choices,
        help_text="`undo` takes back an event's last move, and `reset` all of them.",
    )
    trial = s.IntegerField(required=False, help_text="Its number. For every action but `add`.")
    trial_id = optional_text(40, "Its `id`, in place of `trial`. A new analysis can change numbers.")
    event = optional_text(20, "What is corrected: an event, `anticipation`, `accepted` or `speed`.")
    frame = s.IntegerField(
        required=False,
        allow_null=True,
        help_text="Stands for any of the next four, as a whole number: 0 or 1 for `accepted`, and "
        "hundredths for `speed`. Prefer their own fields.",
    )
    capture_frame = s.IntegerField(
        required=False, allow_null=True, help_text="For `add`, the input's. Null takes an alternative away."
    )
    anticipation = s.IntegerField(required=False, help_text="In game frames.")
    accepted = s.BooleanField(required=False, allow_null=True)
    speed = RateField(
        required=False,
        min_value=0,
        max_value=1000,
        help_text="In screen widths a second, kept to two places.",
    )
    kind = optional_text(
        10, "For `add`: `jump`, or the run's protocol. In a mixed run, any; by default `jump`."
    )
    reason = optional_text(500, "For `leave_out`. It is published with the trial.")
    flipped = s.BooleanField(
        required=False, allow_null=True, help_text="For `flip`: whether the direction changed in time."
    )


class CorrectionSerializer(CorrectedValuesSerializer, s.ModelSerializer[Correction]):
    class Meta:
        model = Correction
        fields = [
            *("action", "kind", "anchor", "event", "value", "engine_value"),
            *CorrectedValuesSerializer().fields,
            *("reason", "author_name", "created_at", "by_hand"),
        ]


class TimelineSerializer(PlainSerializer):
    frames = s.IntegerField()
    width = s.IntegerField()
    height = s.IntegerField()
    capture_fps = s.FloatField()
    game_fps = s.FloatField()
    shown = integers(help_text="For each game frame, the capture frame in which it first shows.")
    boxes = s.ListField(
        child=integers(allow_null=True), help_text="For each game frame: x, y, width, height."
    )
    heights = s.ListField(child=s.FloatField(allow_null=True), help_text="For each game frame.")
    button = integers(help_text="For each capture frame, 0 (up) to 100 (down).")
    button_box = integers(allow_null=True)
