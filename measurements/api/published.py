"""Read routes for anyone. Each starts from the public publications."""

from typing import Any

from django.db.models import Prefetch, QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers as s
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ReadOnlyModelViewSet

from measurements.api.values import PoolSerializer, PoolTrialsSerializer, Value
from measurements.models import Configuration, Game, Publication
from publishing.addresses import absolute_url

HARDWARE = ["platform", "version", "game_fps", "display", "controller", "settings"]


class PageField(s.URLField):
    """The address of a record's page on the site."""

    def __init__(self) -> None:
        super().__init__(source="get_absolute_url", read_only=True)

    def to_representation(self, value: str) -> str:
        return absolute_url(self.context["request"], value)


class GameSerializer(s.ModelSerializer[Game]):
    class Meta:
        model = Game
        fields = ["slug", "title", "is_demonstration"]


class ConditionsSerializer(Value):
    """The game and configuration as they were named at publication."""

    game = s.CharField()
    platform = s.CharField()
    version = s.CharField()
    game_fps = s.FloatField()
    display = s.CharField()
    controller = s.CharField()
    settings = s.CharField()


class PublicationSerializer(s.ModelSerializer[Publication]):
    page = PageField()
    is_demonstration = s.BooleanField(source="snapshot.is_demonstration")
    conditions = ConditionsSerializer(source="snapshot")
    editor = s.CharField(source="editor_name")
    licence = s.CharField(default="CC-BY-4.0")
    variants = PoolSerializer(source="snapshot.pools", many=True)

    class Meta:
        model = Publication
        fields = [
            *("id", "configuration", "number", "page", "is_demonstration", "conditions", "published_at"),
            *("editor", "self_approved", "note", "engine_version", "licence", "variants"),
        ]


class PublishedTrialsSerializer(Value):
    is_demonstration = s.BooleanField()
    variants = PoolTrialsSerializer(source="pools", many=True)


class ConfigurationSerializer(s.ModelSerializer[Configuration]):
    page = PageField()
    game = GameSerializer()
    publication = s.SerializerMethodField(help_text="The newest version.")

    class Meta:
        model = Configuration
        fields = ["id", "page", "game", *HARDWARE, "publication"]

    @extend_schema_field(PublicationSerializer)
    def get_publication(self, configuration: Any) -> Any:
        return PublicationSerializer(configuration.current[0], context=self.context).data


class ConfigurationFilter(filters.FilterSet):  # type: ignore[misc]
    game = filters.CharFilter("game__slug", help_text="A game's slug.")


class PublicationFilter(filters.FilterSet):  # type: ignore[misc]
    # Not a choice of configurations, whose error would tell which unpublished ones exist.
    configuration = filters.NumberFilter("configuration_id", min_value=0, max_value=2**31, decimal_places=0)


class GameViewSet(ReadOnlyModelViewSet[Game]):
    """Games with published figures."""

    serializer_class = GameSerializer
    lookup_field = "slug"
    lookup_value_regex = r"[-\w]+"

    def get_queryset(self) -> QuerySet[Game]:
        return Game.objects.filter(pk__in=Publication.objects.public().values("configuration__game"))


class ConfigurationViewSet(ReadOnlyModelViewSet[Configuration]):
    """Configurations with published figures, each with its newest publication."""

    serializer_class = ConfigurationSerializer
    filterset_class = ConfigurationFilter

    def get_queryset(self) -> QuerySet[Configuration]:
        return (
            Configuration.objects.filter(pk__in=Publication.objects.public().values("configuration"))
            .select_related("game")
            .prefetch_related(Prefetch("publications", Publication.objects.current(), to_attr="current"))
        )


class PublicationViewSet(ReadOnlyModelViewSet[Publication]):
    """Every published version. One never changes."""

    serializer_class = PublicationSerializer
    filterset_class = PublicationFilter

    def get_queryset(self) -> QuerySet[Publication]:
        return Publication.objects.public()

    @extend_schema(responses=PublishedTrialsSerializer)
    @action(detail=True)
    def trials(self, request: Request, pk: str) -> Response:
        """Every trial behind the figures, by variant and run."""
        return Response(PublishedTrialsSerializer(self.get_object().snapshot).data)
