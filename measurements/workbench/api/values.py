"""Values field by field, so that what the API promises is chosen and not inherited."""

from typing import Any, get_args

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers as s

from measurements.charts.figures import DisplayFigure, measured_figures
from measurements.charts.motion import DisplayQuantity, measured_motion
from measurements.engine.video.report import RateSource
from measurements.snapshot.values import Pool, Status, TrialKind

PlainSerializer = s.Serializer[Any]


def integers(**options: Any) -> s.ListField:
    return s.ListField(child=s.IntegerField(), **options)


def texts(**options: Any) -> s.ListField:
    return s.ListField(child=s.CharField(), **options)


class PressSerializer(PlainSerializer):
    offsets = integers(help_text="Every offset that the press may have had.")
    accepted = s.BooleanField()


class AdviceSerializer(PlainSerializer):
    aim = s.CharField(help_text="When to press, against the latest presses: earlier, later or same.")
    presses = s.IntegerField(help_text="About how many more it should take.")


class QuantitySerializer(PlainSerializer):
    min = s.FloatField()
    max = s.FloatField()
    unit = s.CharField()
    trials = s.IntegerField()


class SetAsideSerializer(PlainSerializer):
    input = s.IntegerField(help_text="A capture frame. Add a trial there to count it all the same.")
    reason = s.CharField(help_text="Such as `running` or `other_level`.")
    note = s.CharField(help_text="The reason in words.")


class FigureBaseSerializer(PlainSerializer):
    part = s.CharField(help_text="A window's speed or case. Empty for the whole figure.")
    status = s.ChoiceField(get_args(Status))
    min = s.IntegerField(allow_null=True)
    max = s.IntegerField(allow_null=True, help_text="Null where nothing bounds the figure from above.")
    unit = s.CharField(default="game frames")
    min_ms = s.FloatField(allow_null=True)
    max_ms = s.FloatField(allow_null=True)
    trials = s.IntegerField()
    values = s.ListField(child=integers(), help_text="Where trials disagree: each [value, count].")
    needs = s.CharField(help_text="Where open: why, and what would close it.")
    advice = AdviceSerializer(allow_null=True, help_text="Where more presses would close a window.")
    discarded = s.BooleanField()
    seen_on_camera = integers(
        allow_null=True, help_text="A window's [least, greatest] with no allowance for delay."
    )
    presses = PressSerializer(many=True)


class FigurePartSerializer(FigureBaseSerializer):
    label = s.CharField(source="part", help_text="The same as `part`, which is preferred.")  # type: ignore[assignment]
    speed = s.FloatField(allow_null=True, help_text="In screen widths a second.")


class FigureSerializer(FigureBaseSerializer):
    parts = FigurePartSerializer(many=True, help_text="A window at each speed, or in each case.")


class FindingSerializer(PlainSerializer):
    cause = s.CharField()
    message = s.CharField()
    figures = texts()
    evidence = texts()
    physics_hz = s.FloatField(allow_null=True)


class ChecklistItemSerializer(PlainSerializer):
    key = s.CharField()
    have = s.IntegerField()
    need = s.IntegerField()
    missing = s.CharField()


class CorrectedValuesSerializer(PlainSerializer):
    # Only the pair that suits the correction's event is filled.
    capture_frame = s.IntegerField(source="corrected.capture_frame", allow_null=True)
    anticipation = s.IntegerField(
        source="corrected.anticipation", allow_null=True, help_text="In game frames."
    )
    accepted = s.BooleanField(source="corrected.accepted", allow_null=True)
    speed = s.FloatField(source="corrected.speed", allow_null=True, help_text="In screen widths a second.")
    engine_capture_frame = s.IntegerField(source="engine.capture_frame", allow_null=True)
    engine_anticipation = s.IntegerField(source="engine.anticipation", allow_null=True)
    engine_accepted = s.BooleanField(source="engine.accepted", allow_null=True)
    engine_speed = s.FloatField(source="engine.speed", allow_null=True)


@extend_schema_serializer(component_name="MovedMark")
class AppliedCorrectionSerializer(CorrectedValuesSerializer):
    event = s.CharField()
    frame = s.IntegerField(
        source="corrected.number", allow_null=True, help_text="Any of the four values, as a whole number."
    )
    engine_frame = s.IntegerField(source="engine.number", allow_null=True)
    by = s.CharField()
    at = s.DateTimeField()


@extend_schema_serializer(component_name="AlternativeMark")
class AlternativeSerializer(PlainSerializer):
    event = s.CharField()
    label = s.CharField()  # type: ignore[assignment]
    frame = s.IntegerField()
    shift = s.IntegerField(allow_null=True, help_text="Game frames after the event itself.")
    by = s.CharField()
    at = s.DateTimeField()


class TrialSerializer(PlainSerializer):
    """Events are capture frames, and null where not seen."""

    number = s.IntegerField()
    kind = s.ChoiceField(get_args(TrialKind), source="measured.kind")
    input = s.IntegerField(source="measured.input", allow_null=True)
    release = s.IntegerField(source="measured.release", allow_null=True)
    rise = s.IntegerField(source="measured.rise", allow_null=True)
    apex = s.IntegerField(source="measured.apex", allow_null=True)
    fall = s.IntegerField(source="measured.fall", allow_null=True)
    landing = s.IntegerField(source="measured.landing", allow_null=True)
    left = s.IntegerField(source="measured.left", allow_null=True)
    slack = s.DictField(
        source="measured.slack", child=integers(), help_text="Game frames by which an event may be out."
    )
    counts = s.DictField(
        source="measured.counts", child=integers(), help_text="[least, greatest] game frames."
    )
    response_ms = s.FloatField(source="measured.response_ms", allow_null=True)
    held_ms = s.FloatField(source="measured.held_ms", allow_null=True)
    heights = s.ListField(source="measured.heights", child=s.FloatField())
    accepted = s.BooleanField(source="measured.accepted", allow_null=True)
    offsets = integers(source="measured.offsets")
    seen_offset = s.IntegerField(source="measured.seen_offset", allow_null=True)
    speed = s.FloatField(source="measured.speed", allow_null=True)
    motion = s.DictField(
        source="measured.motion",
        child=s.ListField(child=s.FloatField()),
        help_text="[min, max] of each quantity, in the pool's units. Empty once an event has been moved.",
    )
    is_flipped = s.BooleanField(
        source="measured.is_flipped", help_text="The character is seen to turn round before the landing."
    )
    doubts = texts(source="measured.doubts")
    note = s.CharField(source="measured.note")
    left_out = s.CharField(help_text="Why the trial does not count. Empty if it does.")
    left_out_by = s.CharField()
    added_by = s.CharField(help_text="Empty where the engine found it.")
    corrections = AppliedCorrectionSerializer(many=True)
    alternatives = AlternativeSerializer(many=True)


class PooledRunSerializer(PlainSerializer):
    id = s.IntegerField()
    protocol = s.CharField()
    case = s.CharField()
    contributor = s.CharField()
    sha256 = s.CharField()
    engine_version = s.CharField()
    capture_fps = s.FloatField()
    game_fps = s.FloatField(help_text="As measured.")
    frames = s.IntegerField()
    borrows_boundary = s.BooleanField()
    by_hand = s.BooleanField()


class RunTrialsSerializer(PooledRunSerializer):
    trials = TrialSerializer(many=True)
    play = SetAsideSerializer(many=True, help_text="The presses that are no trial.")


class FiguresField(s.DictField):
    def get_attribute(self, instance: Pool) -> dict[str, DisplayFigure]:
        return {figure.name: figure for figure in measured_figures(instance)}


class MotionField(s.DictField):
    def get_attribute(self, instance: Pool) -> dict[str, DisplayQuantity]:
        return {quantity.name: quantity for quantity in measured_motion(instance)}


class PoolSerializer(PlainSerializer):
    variant = s.CharField(help_text="Empty for a standing jump with the button held.")
    figures = FiguresField(child=FigureSerializer())
    motion = MotionField(child=QuantitySerializer(), help_text="How far and how fast, as bounds.")
    entered_figures = s.SerializerMethodField(help_text="Those that an editor typed in.")
    findings = FindingSerializer(source="result.findings", many=True)
    checklist = ChecklistItemSerializer(source="result.checklist", many=True)
    runs = PooledRunSerializer(many=True)

    def get_entered_figures(self, pool: Pool) -> list[str]:
        return sorted(pool.entered_figures)


class GapSerializer(PlainSerializer):
    after_frame = s.IntegerField()
    time = s.FloatField()
    missing = s.IntegerField()


class ProbeSerializer(PlainSerializer):
    usable = s.BooleanField()
    message = s.CharField()
    needs_rate = s.BooleanField()
    frames = s.IntegerField()
    width = s.IntegerField()
    height = s.IntegerField()
    rotation = s.IntegerField(help_text="Degrees anticlockwise.")
    container = s.CharField()
    codec = s.CharField()
    container_fps = s.FloatField()
    capture_fps = s.FloatField()
    rate_source = s.ChoiceField(get_args(RateSource))
    duration = s.FloatField()
    gaps = GapSerializer(many=True)
    missing_frames = s.IntegerField()
    cut_short = s.BooleanField()
