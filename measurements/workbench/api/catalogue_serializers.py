from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from measurements.models import CatalogueChange, Configuration, Entry, Game
from measurements.models.games import CONDITIONS, FACTS, FIRST_YEAR, LAST_YEAR
from measurements.services.rearranging import Rearrangement
from measurements.workbench.api.fields import IdField, RateField, optional_text
from measurements.workbench.api.review_serializers import StepSerializer
from measurements.workbench.api.values import PlainSerializer, integers, texts


class DeskGameField(IdField):
    def get_queryset(self) -> Any:
        return Game.objects.at_the_desk()


class DeskConfigurationField(IdField):
    def get_queryset(self) -> Any:
        return Configuration.objects.at_the_desk()


def ids(**options: Any) -> s.ListField:
    return s.ListField(child=s.IntegerField(min_value=1, max_value=2**63 - 1), max_length=1000, **options)


class DeskGameSerializer(s.ModelSerializer[Game]):
    slug = s.CharField()  # a SlugField's pattern means ASCII alone in a JSON schema
    other_names = texts()
    former_names = texts(help_text="They find the game, and are not shown to readers.")

    class Meta:
        model = Game
        fields = ["id", "slug", "title", "other_names", "former_names", *FACTS, "is_demonstration"]


class GameChangeSerializer(PlainSerializer):
    title = s.CharField(max_length=200, required=False)
    other_names = s.ListField(child=s.CharField(max_length=200), required=False)
    former_names = s.ListField(child=s.CharField(max_length=200), required=False)
    year = s.IntegerField(required=False, allow_null=True, min_value=FIRST_YEAR, max_value=LAST_YEAR)
    developer = optional_text(200)
    engine = optional_text(100)
    genre = optional_text(100)


class DeskEntrySerializer(s.ModelSerializer[Entry]):
    issue = s.IntegerField(source="issue.number", allow_null=True)
    trials = integers()

    class Meta:
        model = Entry
        fields = [
            *(
                "id",
                "variant",
                "figure",
                "part",
                "min",
                "max",
                "trials",
                "discarded",
                "counted",
                "explanation",
            ),
            *("issue", "dated", "is_month", "source", "editor_name", "replaced_by", "is_withdrawn"),
        ]


class DeskConfigurationSerializer(s.ModelSerializer[Configuration]):
    runs = s.SerializerMethodField()
    entries = DeskEntrySerializer(many=True, help_text="Those neither replaced nor withdrawn are in force.")

    class Meta:
        model = Configuration
        fields = ["id", "game", "game_fps", *CONDITIONS, "runs", "entries"]

    @extend_schema_field(integers())
    def get_runs(self, configuration: Configuration) -> list[int]:
        return list(configuration.runs.filter(is_private=False).order_by("pk").values_list("pk", flat=True))


class RearrangeSerializer(PlainSerializer):
    preview = s.BooleanField(default=False, help_text="Say what it would do, and keep nothing.")
    shown = s.CharField(
        max_length=64,
        default=None,
        allow_null=True,
        help_text="From a preview. It is refused if it would now do otherwise.",
    )
    explanation = s.CharField(
        max_length=5000, default="", allow_blank=True, help_text="Needed if runs that it pools disagree."
    )


class MergeGamesSerializer(RearrangeSerializer):
    into = DeskGameField(queryset=Game.objects.none(), help_text="The game that stays.")


class SplitGameSerializer(RearrangeSerializer):
    configurations = DeskConfigurationField(many=True, queryset=Configuration.objects.none())
    title = s.CharField(max_length=200, help_text="Of their game, which is added if it is new.")


class MergeConfigurationsSerializer(RearrangeSerializer):
    into = DeskConfigurationField(queryset=Configuration.objects.none(), help_text="The one that stays.")


class SpellingSerializer(PlainSerializer):
    """What is left out stays as it is."""

    game = s.CharField(max_length=200, required=False, help_text="The game's title.")
    platform = s.CharField(max_length=100, required=False)
    version = optional_text(100)
    display = optional_text(200)
    controller = optional_text(200)
    settings = optional_text(300)


class ConfigurationChangeSerializer(RearrangeSerializer, SpellingSerializer):
    game = None  # type: ignore[assignment]
    game_fps = RateField(required=False, min_value=10, max_value=240)


class MoveSerializer(RearrangeSerializer, SpellingSerializer):
    runs = ids(default=list)
    entries = ids(default=list)
    to = DeskConfigurationField(
        queryset=Configuration.objects.none(), required=False, help_text="Or give what differs from this one."
    )
    game_fps = RateField(required=False, min_value=10, max_value=240)


class RemoveEntriesSerializer(RearrangeSerializer):
    entries = ids()
    note = s.CharField(max_length=5000, help_text="Readers see this.")


class OtherGameSerializer(PlainSerializer):
    other = DeskGameField(queryset=Game.objects.none())


class OtherConfigurationSerializer(PlainSerializer):
    other = DeskConfigurationField(queryset=Configuration.objects.none())


class RearrangementSerializer(PlainSerializer):
    is_preview = s.BooleanField()
    shown = s.CharField(source="fingerprint")
    summary = s.CharField()
    game = s.IntegerField(source="game.pk", allow_null=True, help_text="Where things ended up.")
    configuration = s.IntegerField(source="configuration.pk", allow_null=True)
    publications = StepSerializer(source="steps", many=True, help_text="The versions that it makes.")
    withdrawn = s.SerializerMethodField(
        help_text="The publications that it withdraws, as nothing is left of them."
    )

    @extend_schema_field(integers())
    def get_withdrawn(self, work: Rearrangement) -> list[int]:
        return [publication.pk for publication in work.withdrawn]


class DuplicatesSerializer(PlainSerializer):
    games = s.ListField(child=integers(), help_text="Pairs of ids.")
    configurations = s.ListField(child=integers(), help_text="Pairs of ids.")


class CatalogueChangeSerializer(s.ModelSerializer[CatalogueChange]):
    class Meta:
        model = CatalogueChange
        fields = ["id", "summary", "author_name", "created_at"]
