from typing import Any

from drf_spectacular.utils import extend_schema_field, extend_schema_serializer
from rest_framework import serializers as s

from accounts.access import signed_in_user
from measurements.engine import serial
from measurements.models import Configuration, Job, ReviewEntry, Run
from measurements.services import inspections, jobs, pooling
from measurements.services.catalogue import configurations_open_to
from measurements.services.details import LICENCE_NEEDED
from measurements.snapshot.values import PooledTrial
from measurements.workbench.api.correction_serializers import CorrectionSerializer
from measurements.workbench.api.fields import IdField, PageField, RateField, optional_text
from measurements.workbench.api.values import (
    PlainSerializer,
    PoolSerializer,
    ProbeSerializer,
    SetAsideSerializer,
    TrialSerializer,
)


class OpenConfigurationField(IdField):
    def get_queryset(self) -> Any:
        return configurations_open_to(self.context["request"].user)


class DetailsSerializer(PlainSerializer):
    configuration = OpenConfigurationField(
        queryset=Configuration.objects.none(), required=False, help_text="Or give `game` and `platform`."
    )
    game = optional_text(200, "The game's title.")
    platform = optional_text(100)
    game_fps = RateField(required=False, min_value=10, max_value=240, help_text="By default the setup's.")
    version = optional_text(100)
    display = optional_text(200)
    controller = optional_text(200)
    settings = optional_text(300)
    protocol = s.ChoiceField(
        Run.Protocol.choices,
        required=False,
        help_text="By default the setup's, or else mixed. Left out of a change, it stays.",
    )
    case = optional_text(
        40,
        "For a buffer run, and optional for a mixed one: none, into_wall, away, changing, or your own name.",
    )
    variant = optional_text(100, "Empty for a standing jump with the button held.")
    capture_fps = RateField(required=False, min_value=1, max_value=10_000)
    stills_are_public = s.BooleanField(default=False)


@extend_schema_serializer(component_name="Filing")
class NewDetailsSerializer(DetailsSerializer):
    pass


class NewRunSerializer(DetailsSerializer):
    find_marks = s.BooleanField(
        default=False,
        help_text="Find whichever marks the setup leaves out, and measure. Otherwise a run waits for them.",
    )
    agree_to_licence = s.BooleanField(
        help_text="Must be true: the figures may be published under CC BY 4.0.",
        error_messages={"required": LICENCE_NEEDED},
    )

    def validate_agree_to_licence(self, agreed: bool) -> bool:
        if not agreed:
            raise s.ValidationError(LICENCE_NEEDED)
        return agreed


class UploadSerializer(NewRunSerializer):
    video = s.FileField(allow_empty_file=True)
    setup = s.FileField(
        required=False, allow_empty_file=True, help_text="A setup file. It may also come later."
    )


class CaptureRateSerializer(PlainSerializer):
    capture_fps = RateField(min_value=1, max_value=10_000)


class FindMarksSerializer(PlainSerializer):
    find_marks = s.BooleanField(default=False, help_text="Find whichever marks the setup leaves out.")


class ReviewEntrySerializer(s.ModelSerializer[ReviewEntry]):
    decision = s.CharField(source="action")

    class Meta:
        model = ReviewEntry
        fields = ["decision", "editor_name", "reason", "publication", "created_at"]


class JobSerializer(s.ModelSerializer[Job]):
    class Meta:
        model = Job
        fields = ["id", "kind", "state", "progress", "attempts"]


class RunSerializer(s.ModelSerializer[Run]):
    page = PageField()
    next_step = s.CharField(help_text="What is still needed, in words.")
    game = s.CharField(source="configuration.game.title")
    is_demonstration = s.BooleanField(source="configuration.game.is_demonstration")

    class Meta:
        model = Run
        fields = [
            *("id", "page", "state", "next_step", "refusal_cause", "message", "configuration", "game"),
            *("is_demonstration", "protocol", "case", "variant", "stills_are_public", "file_name", "size"),
            *("sha256", "capture_fps", "created_at", "find_marks"),
        ]

    def to_representation(self, run: Run) -> dict[str, Any]:
        shown = super().to_representation(run)
        if not signed_in_user(self.context["request"]).is_editor:
            known = run.known_configuration
            shown |= {"configuration": known.pk, "game": known.known_title}
        return shown


class OwnTrialSerializer(TrialSerializer):
    id = s.SerializerMethodField(help_text="Never another trial's, whatever is added, removed or analysed.")

    def get_id(self, trial: PooledTrial) -> str:
        return str(self.context["ids"][trial.number])


class RunResultSerializer(PlainSerializer):
    trials = OwnTrialSerializer(many=True, help_text="This run's own.")
    play = SetAsideSerializer(many=True, help_text="Its presses that are no trial.")
    pool = PoolSerializer(help_text="With the published runs, and the contributor's other ones.")


class TriedSerializer(PlainSerializer):
    name = s.CharField(help_text="screen, button or character.")
    frame = s.IntegerField()
    corners = s.ListField(
        child=s.ListField(child=s.FloatField()), help_text="In that capture frame's pixels."
    )
    verdict = s.CharField()


class RunDetailSerializer(RunSerializer):
    job = s.SerializerMethodField()
    probe = ProbeSerializer(allow_null=True)
    proposal = s.DictField(source="proposal_data", allow_null=True, help_text="Parts of a setup, to confirm.")
    setup = s.SerializerMethodField()
    tried = s.SerializerMethodField(help_text="The marks that were tried, if finding them failed.")
    result = s.SerializerMethodField()
    corrections = CorrectionSerializer(many=True)
    review_log = ReviewEntrySerializer(many=True)

    class Meta:
        model = Run
        fields = [
            *RunSerializer.Meta.fields,
            *("job", "probe", "proposal", "setup", "tried", "result", "corrections", "review_log"),
        ]

    @extend_schema_field(JobSerializer(allow_null=True))
    def get_job(self, run: Run) -> Any:
        job = jobs.active_job(run) if run.is_working else None
        return JobSerializer(job).data if job else None

    def get_setup(self, run: Run) -> dict[str, Any] | None:
        return serial.dump(run.setup)  # type: ignore[no-any-return]

    @extend_schema_field(TriedSerializer(many=True))
    def get_tried(self, run: Run) -> Any:
        return TriedSerializer(inspections.tried(run)[0], many=True).data

    @extend_schema_field(RunResultSerializer(allow_null=True))
    def get_result(self, run: Run) -> Any:
        if not run.has_trials:
            return None
        pool, own = pooling.pool_and_replay(run)
        listed = pool.run(run.pk)
        result = {"trials": listed.trials, "play": listed.play, "pool": pool}
        return RunResultSerializer(result, context={"ids": own.ids}).data
