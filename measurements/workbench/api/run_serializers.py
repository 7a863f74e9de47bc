from typing import Any

from drf_spectacular.utils import extend_schema_field, extend_schema_serializer
from rest_framework import serializers as s
from rest_framework.fields import empty

from accounts.access import signed_in_user
from measurements.engine import serial
from measurements.models import Configuration, Job, Publication, ReviewEntry, Run
from measurements.services import inspections, jobs, pooling, standing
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
from measurements.workbench.to_film import steps_for
from publishing.addresses import absolute_url


class OpenConfigurationField(IdField):
    def get_queryset(self) -> Any:
        return configurations_open_to(self.context["request"].user, with_merged=True)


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
    rig_check = s.IntegerField(
        required=False,
        allow_null=True,
        min_value=0,
        max_value=2**31 - 1,
        help_text="The number of a check of yours that its rig passed, or 0 for none. "
        "Null or left out of a change, it stays.",
    )


@extend_schema_serializer(component_name="Filing")
class NewDetailsSerializer(DetailsSerializer):
    pass


class OmissibleBooleanField(s.BooleanField):
    """Left out of a form, it is absent and not false."""

    default_empty_html = empty


class NewRunSerializer(DetailsSerializer):
    find_marks = OmissibleBooleanField(
        required=False,
        help_text="Find whichever marks the setup leaves out, and measure. Otherwise a run waits for them. "
        "With no setup it is true by default, unless both `protocol` and the game's rate are given.",
    )
    is_private = s.BooleanField(default=False, help_text="Keep it from the editors until it is submitted.")
    agree_to_licence = s.BooleanField(
        default=False,
        help_text="The figures may be published under CC BY 4.0. Must be true, unless `is_private` is.",
    )

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        if not (data["agree_to_licence"] or data["is_private"]):
            raise s.ValidationError({"agree_to_licence": LICENCE_NEEDED})
        return data


class SubmissionSerializer(PlainSerializer):
    agree_to_licence = s.BooleanField(
        default=False, help_text="Must be true for a private run that was uploaded without it."
    )


class DeletionSerializer(PlainSerializer):
    reason = optional_text(5000, "Needed from an editor, for someone else's run. Its contributor is told.")


class UploadSerializer(NewRunSerializer):
    video = s.FileField(allow_empty_file=True, help_text="Repeat it to send several clips of one game.")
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
    next_step = s.SerializerMethodField(help_text="What is still needed, in words.")
    game_page = s.SerializerMethodField(help_text="Its contributor's page for all their clips of the game.")
    game = s.CharField(source="configuration.game.title")
    is_demonstration = s.BooleanField(source="configuration.game.is_demonstration")

    class Meta:
        model = Run
        fields = [
            *("id", "page", "state", "next_step", "refusal_cause", "message", "configuration", "game"),
            *("is_demonstration", "protocol", "case", "variant", "stills_are_public", "file_name", "size"),
            *("sha256", "capture_fps", "created_at", "find_marks", "is_private", "licence_agreed_at"),
            *("game_page", "rig_check"),
        ]

    def get_next_step(self, run: Run) -> str:
        return standing.next_step(run)

    def get_game_page(self, run: Run) -> str:
        return absolute_url(self.context["request"], run.get_game_url())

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


class FilmingStepSerializer(PlainSerializer):
    title = s.CharField()
    how = s.CharField()
    case = s.CharField(help_text="The `case` to upload that clip with, if any.")


class StandingVersionSerializer(s.ModelSerializer[Publication]):
    page = PageField()

    class Meta:
        model = Publication
        fields = ["id", "number", "page"]


class RunResultSerializer(PlainSerializer):
    trials = OwnTrialSerializer(many=True, help_text="This run's own.")
    play = SetAsideSerializer(many=True, help_text="Its presses that are no trial.")
    pool = PoolSerializer(help_text="With the published runs, and the contributor's other ones.")
    to_film = FilmingStepSerializer(many=True, help_text="What the pool lacks, the most useful first.")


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
    publication = s.SerializerMethodField(help_text="The version that stands, if it holds this run.")

    class Meta:
        model = Run
        fields = [
            *RunSerializer.Meta.fields,
            *("job", "probe", "proposal", "setup", "tried", "result", "corrections", "review_log"),
            "publication",
        ]

    @extend_schema_field(StandingVersionSerializer(allow_null=True))
    def get_publication(self, run: Run) -> Any:
        version = standing.standing_version(run)
        return version and StandingVersionSerializer(version, context=self.context).data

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
        result = {"trials": listed.trials, "play": listed.play, "pool": pool, "to_film": steps_for(pool)}
        return RunResultSerializer(result, context={"ids": own.ids}).data


class ClipOutcomeSerializer(PlainSerializer):
    file_name = s.CharField()
    run = RunDetailSerializer(allow_null=True)
    error = s.CharField(help_text="Why it was not taken, if `run` is null.")
