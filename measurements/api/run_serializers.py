from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from measurements.api.published import PageField
from measurements.api.values import PoolSerializer, ProbeSerializer, TrialSerializer, Value, integers
from measurements.engine import serial
from measurements.models import Configuration, Job, Run
from measurements.services import jobs, pooling
from measurements.services.catalogue import configurations_open_to


class OpenConfigurationField(s.PrimaryKeyRelatedField[Configuration]):
    def get_queryset(self) -> Any:
        return configurations_open_to(self.context["request"].user)


def words(longest: int, help_text: str | None = None) -> s.CharField:
    return s.CharField(max_length=longest, required=False, allow_blank=True, help_text=help_text)


class UploadSerializer(Value):
    video = s.FileField(allow_empty_file=True)
    setup = s.FileField(
        required=False, allow_empty_file=True, help_text="A setup file. It may also come later."
    )
    configuration = OpenConfigurationField(
        queryset=Configuration.objects.none(), required=False, help_text="Or give `game` and `platform`."
    )
    game = words(200, "The game's title.")
    platform = words(100)
    game_fps = s.FloatField(required=False, min_value=10, max_value=240, help_text="By default the setup's.")
    version = words(100)
    display = words(200)
    controller = words(200)
    settings = words(300)
    protocol = s.ChoiceField(Run.Protocol.choices, required=False, help_text="By default the setup's.")
    case = words(40, "For a buffer run: none, into_wall, away, changing, or a name of your own.")
    variant = words(100, "Empty for a standing jump with the button held.")
    capture_fps = s.FloatField(required=False, min_value=1, max_value=10_000)
    stills_are_public = s.BooleanField(default=False)


class FlipsSerializer(Value):
    trials = integers(help_text="The numbers of all the trials in which the direction flipped in time.")


class JobSerializer(s.ModelSerializer[Job]):
    class Meta:
        model = Job
        fields = ["id", "kind", "state", "progress", "attempts"]


class RunSerializer(s.ModelSerializer[Run]):
    page = PageField()
    game = s.CharField(source="configuration.game.title")
    is_demonstration = s.BooleanField(source="configuration.game.is_demonstration")

    class Meta:
        model = Run
        fields = [
            *("id", "page", "state", "refusal_cause", "message", "configuration", "game", "is_demonstration"),
            *("protocol", "case", "variant", "file_name", "size", "sha256", "capture_fps", "created_at"),
        ]


class RunResultSerializer(Value):
    trials = TrialSerializer(many=True, help_text="This run's own.")
    pool = PoolSerializer(help_text="With the approved runs, and the contributor's other ones.")


class RunDetailSerializer(RunSerializer):
    job = s.SerializerMethodField()
    probe = ProbeSerializer(allow_null=True)
    setup = s.SerializerMethodField()
    result = s.SerializerMethodField()

    class Meta:
        model = Run
        fields = [*RunSerializer.Meta.fields, "job", "probe", "setup", "result"]

    @extend_schema_field(JobSerializer(allow_null=True))
    def get_job(self, run: Run) -> Any:
        job = jobs.active_job(run)
        return JobSerializer(job).data if job else None

    def get_setup(self, run: Run) -> dict[str, Any] | None:
        return serial.dump(run.setup)  # type: ignore[no-any-return]

    @extend_schema_field(RunResultSerializer(allow_null=True))
    def get_result(self, run: Run) -> Any:
        if not run.has_trials:
            return None
        pool = pooling.pool_for(run)
        return RunResultSerializer({"trials": pool.run(run.pk).trials, "pool": pool}).data
